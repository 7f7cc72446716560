// Step 1: a thread for each sample of the output, which adds up its own window.
// It is the definition, run in parallel: every sample of the input is loaded (2R+1)^2 times.
#include "blur.hpp"

namespace {

constexpr int block_threads = 256;

__global__ void average_windows(const std::uint8_t* input, std::uint8_t* output, Shape shape,
                                int radius) {
  //@@ Find this thread's column, row and channel, if it has a sample. Add up the part of its window
  //@@ that lies in the image, and divide by the pixels in that part. The index, the sum and the
  //@@ count may not fit in 32 bits.
  WB_TODO();
}

void blur(const std::uint8_t* input, std::uint8_t* output, Shape shape, int radius, void*) {
  //@@ Launch enough blocks to cover every sample. A grid may be 2^31 - 1 blocks long in x, but only
  //@@ 65535 in y, which a tall image would pass.
  WB_TODO();
}

}  // namespace

WB_STEP(Blur{blur});
