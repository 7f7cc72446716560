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
  //@@ begin
  const std::size_t index = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (index >= shape.samples()) return;
  const int channel = index % shape.channels;
  const int x = index / shape.channels % shape.width;
  const int y = index / shape.row_samples();

  const Range columns = window(x, radius, shape.width);
  const Range rows = window(y, radius, shape.height);
  std::uint64_t sum = 0;
  for (int row = rows.first; row < rows.end; ++row) {
    for (int column = columns.first; column < columns.end; ++column) {
      sum += input[shape.offset(column, row, channel)];
    }
  }
  output[shape.offset(x, y, channel)] = sum / (std::uint64_t(columns.size()) * rows.size());
  //@@ end
}

void blur(const std::uint8_t* input, std::uint8_t* output, Shape shape, int radius, void*) {
  //@@ Launch enough blocks to cover every sample. A grid may be 2^31 - 1 blocks long in x, but only
  //@@ 65535 in y, which a tall image would pass.
  //@@ begin
  const unsigned blocks = divide_up(shape.samples(), block_threads);
  average_windows<<<blocks, block_threads>>>(input, output, shape, radius);
  //@@ end
}

}  // namespace

WB_STEP(Blur{blur});
