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
  WB_TODO();
}

// Of the merges from `first_run` to `last_run`, does the stages whose pairs lie within a tile.
__global__ void merge_within_tiles(int* keys, unsigned count, unsigned first_run,
                                   unsigned last_run) {
  //@@ Copy this block's tile to shared memory, run the stages with a barrier after each, and copy
  //@@ it back. The block may have any number of threads, and the last tile may be short.
  WB_TODO();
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
  WB_TODO();
}

}  // namespace

WB_STEP(DeviceSort{bitonic_sort, nullptr, default_threads});
