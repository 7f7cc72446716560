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
  WB_TODO();

  //@@ Fold the upper half of each array onto the lower half, until one value is left.
  //@@ A round may read only what the round before has finished writing.
  WB_TODO();

  //@@ Let one thread merge the block's extremes into the result.
  WB_TODO();
}

void find_extremes(const int* values, std::size_t count, Extremes* result) {
  reset<<<1, 1>>>(result);
  //@@ Launch reduce_blocks, with a thread for each value.
  WB_TODO();
}

}  // namespace

WB_STEP(find_extremes);
