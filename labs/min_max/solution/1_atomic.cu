// Step 1: a thread for each value, and atomics to merge it into the result.
// It is right, and it is slow: every atomic queues at the same two words of memory.
#include "min_max.hpp"

namespace {

constexpr int block_threads = 256;

__global__ void reset(Extremes* result) {
  *result = Extremes();
}

__global__ void merge_values(const int* values, std::size_t count, Extremes* result) {
  //@@ Find this thread's value, if it has one, and merge it with atomicMin and atomicMax.
  //@@ The index may not fit in 32 bits.
  //@@ begin
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < count) {
    atomicMin(&result->minimum, values[i]);
    atomicMax(&result->maximum, values[i]);
  }
  //@@ end
}

void find_extremes(const int* values, std::size_t count, Extremes* result) {
  reset<<<1, 1>>>(result);
  //@@ Launch merge_values with enough blocks to cover every value.
  //@@ begin
  const unsigned blocks = (count + block_threads - 1) / block_threads;
  merge_values<<<blocks, block_threads>>>(values, count, result);
  //@@ end
}

}  // namespace

WB_STEP(find_extremes);
