// Step 2: a block first reduces its values in shared memory, halving them in each round.
// Only the block's result needs atomics, so there are 256 times fewer of them.
#include "min_max.hpp"

namespace {

constexpr int block_threads = 256;

__global__ void reset(Extremes* result) {
  *result = Extremes();
}

__global__ void reduce_blocks(const int* values, std::size_t count, Extremes* result) {
  __shared__ int minima[block_threads];
  __shared__ int maxima[block_threads];
  const unsigned thread = threadIdx.x;

  //@@ Put this thread's value into both arrays. Past the end, put one that cannot win.
  //@@ begin
  const std::size_t i = std::size_t{blockIdx.x} * block_threads + thread;
  minima[thread] = i < count ? values[i] : INT_MAX;
  maxima[thread] = i < count ? values[i] : INT_MIN;
  //@@ end

  //@@ Fold the upper half of each array onto the lower half, until one value is left.
  //@@ A round may read only what the round before has finished writing.
  //@@ begin
  for (unsigned half = block_threads / 2; half > 0; half /= 2) {
    __syncthreads();
    if (thread < half) {
      minima[thread] = min(minima[thread], minima[thread + half]);
      maxima[thread] = max(maxima[thread], maxima[thread + half]);
    }
  }
  //@@ end

  //@@ Let one thread merge the block's extremes into the result.
  //@@ begin
  if (thread == 0) {
    atomicMin(&result->minimum, minima[0]);
    atomicMax(&result->maximum, maxima[0]);
  }
  //@@ end
}

void find_extremes(const int* values, std::size_t count, Extremes* result) {
  reset<<<1, 1>>>(result);
  //@@ Launch reduce_blocks, with a thread for each value.
  //@@ begin
  const unsigned blocks = (count + block_threads - 1) / block_threads;
  reduce_blocks<<<blocks, block_threads>>>(values, count, result);
  //@@ end
}

}  // namespace

WB_STEP(find_extremes);
