// Step 6: a block that waits asks nothing of memory, so it should wait briefly and seldom. A whole
// warp looks back, at 32 tiles at once, and loads of 16 bytes fill a much larger tile.
#include <wb/kernel.cuh>

#include "scan.hpp"
#include "tile_status.cuh"

namespace {

using wb::warp_threads;
using wb::whole_warp;

constexpr int block_threads = 512;
constexpr int block_warps = block_threads / warp_threads;
constexpr int resident_blocks = 2;  // the compiler must leave registers for so many at once
constexpr int vector_values = 4;
constexpr int row_values = warp_threads * vector_values;  // a row has one vector for each lane
constexpr int strip_rows = 12;
constexpr int strip_values = strip_rows * row_values;
constexpr int tile_values = block_warps * strip_values;

// The sum of `value` over this lane and those before it.
__device__ unsigned scan_warp(unsigned value) {
  //@@ As in step 3.
  WB_TODO();
}

__device__ unsigned of_last_lane(unsigned value) {
  return __shfl_sync(whole_warp, value, warp_threads - 1);
}

// The four values from index i on, with zeros past the end of the array.
__device__ uint4 load_vector(const unsigned* values, std::size_t i, std::size_t count) {
  if (i + vector_values <= count) return *reinterpret_cast<const uint4*>(values + i);
  return {i < count ? values[i] : 0, i + 1 < count ? values[i + 1] : 0,
          i + 2 < count ? values[i + 2] : 0, 0};
}

__device__ void store_vector(unsigned* sums, std::size_t i, std::size_t count, uint4 vector) {
  if (i + vector_values <= count) {
    __stwb(reinterpret_cast<uint4*>(sums + i), vector);  // nvcc may split a plain assignment
    return;
  }
  if (i < count) sums[i] = vector.x;
  if (i + 1 < count) sums[i + 1] = vector.y;
  if (i + 2 < count) sums[i + 2] = vector.z;
}

__device__ unsigned total_of(uint4 vector) {
  return vector.x + vector.y + vector.z + vector.w;
}

// The sums for this lane's vector of a row. `carry` is the sum of all values before the row, and
// is moved on to the next row.
__device__ uint4 scan_row(uint4 vector, bool exclusive, unsigned& carry) {
  //@@ One scan of the lanes' totals gives the sum at each vector's end. The others follow from it.
  WB_TODO();
}

// The sum of all values before this tile. A whole warp calls it, and every lane gets the answer.
__device__ unsigned look_back(StatusBoard board, int tile, unsigned tile_total) {
  const int lane = threadIdx.x % warp_threads;

  //@@ As in step 5, but each lane reads another tile. __ballot_sync tells which of them have a
  //@@ running total. Add up the tiles as far as the nearest of those, or else all 32, and go on.
  WB_TODO();
}

// Every thread gets the number of the block's tile.
__device__ int draw_tile(StatusBoard board) {
  //@@ As in step 5.
  WB_TODO();
}

__global__ void __launch_bounds__(block_threads, resident_blocks)
    scan_tiles(const unsigned* values, unsigned* sums, std::size_t count, bool exclusive,
               StatusBoard board) {
  __shared__ unsigned strip_totals[block_warps];
  __shared__ unsigned strip_offsets[block_warps];
  const unsigned lane = threadIdx.x % warp_threads;
  const unsigned warp = threadIdx.x / warp_threads;
  const int tile = draw_tile(board);
  const std::size_t first =
      std::size_t(tile) * tile_values + warp * strip_values + lane * vector_values;
  uint4 mine[strip_rows];

  //@@ Load the strip, and share its total. Later tiles wait for that, so do not scan it yet.
  WB_TODO();

  //@@ Let the first warp scan the strips' totals, look back, and give each strip its offset.
  WB_TODO();

  //@@ Scan and store the strip, row after row.
  WB_TODO();
}

void scan(const unsigned* values, unsigned* sums, std::size_t count, bool exclusive,
          unsigned* scratch) {
  const unsigned tiles = wb::divide_up(count, tile_values);
  const StatusBoard board(scratch, tiles);
  scan_tiles<<<tiles, block_threads>>>(values, sums, count, exclusive, board);
}

}  // namespace

WB_STEP(scan);
