// Step 3: a window's sum is the sum of its rows' sums, and the windows above and below it need most
// of the same ones. Two passes make 2(2R+1) additions of (2R+1)^2. The first keeps sums, not means:
// to round twice would change the answer.
#include "blur.hpp"

namespace {

constexpr int block_threads = 256;

// A block for each block_threads samples of a row.
__host__ __device__ int blocks_per_row(Shape shape) {
  return divide_up(shape.row_samples(), block_threads);
}
__device__ int own_row(Shape shape) {
  return blockIdx.x / blocks_per_row(shape);
}
__device__ int own_sample(Shape shape) {
  return blockIdx.x % blocks_per_row(shape) * block_threads + threadIdx.x;
}

// `row_sums` is laid out like the image, with a word for each byte.
__global__ void sum_along_rows(const std::uint8_t* input, unsigned* row_sums, Shape shape,
                               int radius) {
  const int y = own_row(shape);
  const int x = own_sample(shape) / shape.channels;
  const int channel = own_sample(shape) % shape.channels;
  //@@ Add up the one row of this sample's window that the sample lies in.
  WB_TODO();
}

__global__ void average_down_columns(const unsigned* row_sums, std::uint8_t* output, Shape shape,
                                     int radius) {
  const int y = own_row(shape);
  const int x = own_sample(shape) / shape.channels;
  const int channel = own_sample(shape) % shape.channels;
  //@@ Add up the row sums of this sample's window, and divide once.
  WB_TODO();
}

std::size_t scratch_bytes(Shape shape, int) {
  return sizeof(unsigned) * shape.height * shape.pitch;
}

void blur(const std::uint8_t* input, std::uint8_t* output, Shape shape, int radius, void* scratch) {
  //@@ Launch both passes, with the row sums in `scratch`. A stream runs its kernels in order.
  WB_TODO();
}

}  // namespace

WB_STEP(Blur{blur, scratch_bytes});
