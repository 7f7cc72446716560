// Step 4: one launch, at the speed of memory. Each thread keeps several 16-byte loads in flight,
// which hides their latency, and the block that finishes last delivers the result, which saves the
// launch that reset it.
#include <wb/kernel.cuh>

#include "min_max.hpp"

namespace {

using wb::warp_threads;
using wb::whole_warp;

constexpr int block_threads = 512;
constexpr int block_warps = block_threads / warp_threads;
constexpr int loads_in_flight = 4;
constexpr int tile_vectors = block_threads * loads_in_flight;
// Several times what runs at once, so that all SMs are busy to the end. With a block for each tile,
// the blocks' atomics would be the limit.
constexpr int blocks_per_sm = 16;

// Where the blocks meet. Each launch leaves these as it found them.
__device__ int running_minimum = INT_MAX;
__device__ int running_maximum = INT_MIN;
__device__ unsigned finished_blocks = 0;

__device__ Extremes include(Extremes so_far, int4 vector) {
  return {min(min(so_far.minimum, min(vector.x, vector.y)), min(vector.z, vector.w)),
          max(max(so_far.maximum, max(vector.x, vector.y)), max(vector.z, vector.w))};
}

// Every lane gets the extremes of the whole warp.
__device__ Extremes reduce_warp(Extremes mine) {
  //@@ From compute capability 8.0 (__CUDA_ARCH__ >= 800), __reduce_min_sync and __reduce_max_sync
  //@@ do this in one instruction each. Keep shuffles for older GPUs.
  WB_TODO();
}

// The extremes of this thread's share of its block's tiles.
__device__ Extremes reduce_share(const int* __restrict__ values, std::size_t count) {
  const auto* vectors = reinterpret_cast<const int4*>(values);
  const std::size_t vector_count = count / 4;
  Extremes mine;

  //@@ Go through the tiles in a grid-stride loop. In each, start loads_in_flight loads, block_threads
  //@@ apart, before using any. In the last, seeing a vector twice does no harm, and saves a branch.
  WB_TODO();

  //@@ Let a few threads take the one to three values after the last whole vector.
  WB_TODO();
  return mine;
}

// One thread of each block calls this.
__device__ void deliver(Extremes of_block, Extremes* result) {
  //@@ Merge into the running extremes, then count this block as finished. The last block moves
  //@@ the running extremes to *result. Fences must keep the count from overtaking the merge.
  WB_TODO();
}

__global__ void __launch_bounds__(block_threads)
    reduce_in_one_pass(const int* __restrict__ values, std::size_t count, Extremes* result) {
  //@@ Reduce this thread's share, then its warp, then the block, and deliver that.
  WB_TODO();
}

void find_extremes(const int* values, std::size_t count, Extremes* result) {
  //@@ Launch a block for each tile, but no more than blocks_per_sm for each SM.
  WB_TODO();
}

}  // namespace

WB_STEP(find_extremes);
