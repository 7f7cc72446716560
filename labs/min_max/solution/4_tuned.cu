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
  //@@ begin
#if __CUDA_ARCH__ >= 800
  return {__reduce_min_sync(whole_warp, mine.minimum), __reduce_max_sync(whole_warp, mine.maximum)};
#else
  for (int partner = warp_threads / 2; partner > 0; partner /= 2) {
    mine = {min(mine.minimum, __shfl_xor_sync(whole_warp, mine.minimum, partner)),
            max(mine.maximum, __shfl_xor_sync(whole_warp, mine.maximum, partner))};
  }
  return mine;
#endif
  //@@ end
}

// The extremes of this thread's share of its block's tiles.
__device__ Extremes reduce_share(const int* __restrict__ values, std::size_t count) {
  const auto* vectors = reinterpret_cast<const int4*>(values);
  const std::size_t vector_count = count / 4;
  Extremes mine;

  //@@ Go through the tiles in a grid-stride loop. In each, start loads_in_flight loads, block_threads
  //@@ apart, before using any. In the last, seeing a vector twice does no harm, and saves a branch.
  //@@ begin
  const std::size_t stride = std::size_t{gridDim.x} * tile_vectors;
  for (std::size_t first = blockIdx.x * tile_vectors + threadIdx.x; first < vector_count;
       first += stride) {
    int4 loaded[loads_in_flight];
#pragma unroll
    for (int load = 0; load < loads_in_flight; ++load) {
      const std::size_t i = first + load * block_threads;
      loaded[load] = vectors[i < vector_count ? i : first];
    }
#pragma unroll
    for (const int4& vector : loaded) mine = include(mine, vector);
  }
  //@@ end

  //@@ Let a few threads take the one to three values after the last whole vector.
  //@@ begin
  if (blockIdx.x == 0 && threadIdx.x < count % 4) {
    const int value = values[vector_count * 4 + threadIdx.x];
    mine = {min(mine.minimum, value), max(mine.maximum, value)};
  }
  //@@ end
  return mine;
}

// One thread of each block calls this.
__device__ void deliver(Extremes of_block, Extremes* result) {
  //@@ Merge into the running extremes, then count this block as finished. The last block moves
  //@@ the running extremes to *result. Fences must keep the count from overtaking the merge.
  //@@ begin
  atomicMin(&running_minimum, of_block.minimum);
  atomicMax(&running_maximum, of_block.maximum);
  __threadfence();
  const unsigned last = gridDim.x - 1;
  if (atomicInc(&finished_blocks, last) == last) {  // which also wraps the count back to 0
    __threadfence();
    *result = {atomicExch(&running_minimum, INT_MAX), atomicExch(&running_maximum, INT_MIN)};
  }
  //@@ end
}

__global__ void __launch_bounds__(block_threads)
    reduce_in_one_pass(const int* __restrict__ values, std::size_t count, Extremes* result) {
  //@@ Reduce this thread's share, then its warp, then the block, and deliver that.
  //@@ begin
  __shared__ int2 of_warp[block_warps];
  const Extremes mine = reduce_warp(reduce_share(values, count));
  if (threadIdx.x % warp_threads == 0) {
    of_warp[threadIdx.x / warp_threads] = {mine.minimum, mine.maximum};
  }
  __syncthreads();
  if (threadIdx.x >= warp_threads) return;
  const int2 partial = of_warp[threadIdx.x % block_warps];
  const Extremes of_block = reduce_warp({partial.x, partial.y});
  if (threadIdx.x == 0) deliver(of_block, result);
  //@@ end
}

void find_extremes(const int* values, std::size_t count, Extremes* result) {
  //@@ Launch a block for each tile, but no more than blocks_per_sm for each SM.
  //@@ begin
  int device = 0;
  int sms = 0;
  WB_CUDA_CHECK(cudaGetDevice(&device));
  WB_CUDA_CHECK(cudaDeviceGetAttribute(&sms, cudaDevAttrMultiProcessorCount, device));
  const std::size_t tiles = wb::divide_up(count, 4 * tile_vectors);
  const std::size_t most_blocks = blocks_per_sm * sms;
  const unsigned blocks = tiles < most_blocks ? tiles : most_blocks;
  reduce_in_one_pass<<<blocks, block_threads>>>(values, count, result);
  //@@ end
}

}  // namespace

WB_STEP(find_extremes);
