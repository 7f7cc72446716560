// Step 7: a sorting network. Which keys meet does not depend on their values, so all comparisons
// of a stage run at once. A block keeps a tile in shared memory through many stages, and so sorts
// a few thousand keys in one launch. The work is n log^2 n, which tells on larger inputs.
#include <algorithm>
#include <bit>

#include "fibonacci_sort.hpp"

namespace {

constexpr unsigned tile_keys = 4096;  // a power of two
constexpr int default_threads = 512;

// One comparison of the stage at `distance` in the merge that makes sorted runs of `run` keys.
// A merge has the stages run / 2, run / 4, ..., 1, and each cuts the keys into groups of
// 2 * distance. The first stage pairs a group's keys from the outside in; the others pair those
// that are `distance` apart.
__device__ void order_pair(int* keys, unsigned count, unsigned pair, unsigned run,
                           unsigned distance) {
  //@@ Find the two indices of this pair, and leave the smaller key at the lower one. Think of keys
  //@@ past `count` as infinite: they would never move, so they need not exist.
  //@@ begin
  const unsigned low = 2 * pair - (pair & (distance - 1));
  const unsigned high = low ^ (distance == run / 2 ? run - 1 : distance);
  if (high >= count) return;
  const int first = keys[low];
  const int second = keys[high];
  keys[low] = min(first, second);
  keys[high] = max(first, second);
  //@@ end
}

// Of the merges from `first_run` to `last_run`, does the stages whose pairs lie within a tile.
__global__ void merge_within_tiles(int* keys, unsigned count, unsigned first_run,
                                   unsigned last_run) {
  //@@ Copy this block's tile to shared memory, run the stages with a barrier after each, and copy
  //@@ it back. The block may have any number of threads, and the last tile may be short.
  //@@ begin
  __shared__ int tile[tile_keys];
  int* const mine = keys + blockIdx.x * tile_keys;
  const unsigned size = min(tile_keys, count - blockIdx.x * tile_keys);
  const unsigned pairs = min(tile_keys, last_run) / 2;
  for (unsigned i = threadIdx.x; i < size; i += blockDim.x) tile[i] = mine[i];
  __syncthreads();
  for (unsigned run = first_run; run <= last_run; run *= 2) {
    for (unsigned distance = min(run, tile_keys) / 2; distance > 0; distance /= 2) {
      for (unsigned pair = threadIdx.x; pair < pairs; pair += blockDim.x) {
        order_pair(tile, size, pair, run, distance);
      }
      __syncthreads();
    }
  }
  for (unsigned i = threadIdx.x; i < size; i += blockDim.x) mine[i] = tile[i];
  //@@ end
}

// One stage whose pairs span tiles, with a thread for each pair. The end of the launch is its
// barrier.
__global__ void merge_across_tiles(int* keys, unsigned count, unsigned run, unsigned distance) {
  order_pair(keys, count, blockIdx.x * blockDim.x + threadIdx.x, run, distance);
}

const int* bitonic_sort(const SortTask& task) {
  //@@ The network is that of the next power of two (std::bit_ceil). One launch sorts every tile.
  //@@ Each longer merge takes a launch for each stage across tiles, and one for all the rest.
  //@@ Use task.block_threads, and launch nothing for an empty input.
  //@@ begin
  if (task.count < 2) return task.keys;
  const unsigned width = std::bit_ceil(task.count);
  const unsigned threads = task.block_threads;
  const unsigned tiles = (task.count - 1) / tile_keys + 1;
  const unsigned blocks_of_pairs = (width / 2 - 1) / threads + 1;
  merge_within_tiles<<<tiles, threads>>>(task.keys, task.count, 2, std::min(width, tile_keys));
  for (unsigned run = 2 * tile_keys; run <= width; run *= 2) {
    for (unsigned distance = run / 2; distance >= tile_keys; distance /= 2) {
      merge_across_tiles<<<blocks_of_pairs, threads>>>(task.keys, task.count, run, distance);
    }
    merge_within_tiles<<<tiles, threads>>>(task.keys, task.count, run, run);
  }
  return task.keys;
  //@@ end
}

}  // namespace

WB_STEP(DeviceSort{bitonic_sort, nullptr, default_threads});
