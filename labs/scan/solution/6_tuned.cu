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
  //@@ begin
  const unsigned lane = threadIdx.x % warp_threads;
  for (unsigned distance = 1; distance < warp_threads; distance *= 2) {
    const unsigned from_left = __shfl_up_sync(whole_warp, value, distance);
    if (lane >= distance) value += from_left;
  }
  return value;
  //@@ end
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
  //@@ begin
  const unsigned to_w = carry + scan_warp(total_of(vector));
  const unsigned to_z = to_w - vector.w;
  const unsigned to_y = to_z - vector.z;
  const unsigned to_x = to_y - vector.y;
  carry = of_last_lane(to_w);
  return exclusive ? uint4{to_x - vector.x, to_x, to_y, to_z} : uint4{to_x, to_y, to_z, to_w};
  //@@ end
}

// The sum of all values before this tile. A whole warp calls it, and every lane gets the answer.
__device__ unsigned look_back(StatusBoard board, int tile, unsigned tile_total) {
  const int lane = threadIdx.x % warp_threads;

  //@@ As in step 5, but each lane reads another tile. __ballot_sync tells which of them have a
  //@@ running total. Add up the tiles as far as the nearest of those, or else all 32, and go on.
  //@@ begin
  if (lane == 0) board.post(tile, {Known::tile_total, tile_total});
  unsigned share = 0;
  unsigned finished_lanes = 0;
  for (int earlier = tile - 1 - lane; finished_lanes == 0; earlier -= warp_threads) {
    Status status = board.read(earlier);
    while (status.known == Known::nothing) status = board.read(earlier);
    finished_lanes = __ballot_sync(whole_warp, status.known == Known::running_total);
    const unsigned nearer_lanes = (1U << lane) - 1;
    if ((finished_lanes & nearer_lanes) == 0) share += status.sum;
  }
  const unsigned before = of_last_lane(scan_warp(share));
  if (lane == 0) board.post(tile, {Known::running_total, before + tile_total});
  return before;
  //@@ end
}

// Every thread gets the number of the block's tile.
__device__ int draw_tile(StatusBoard board) {
  //@@ As in step 5.
  //@@ begin
  __shared__ int tile;
  if (threadIdx.x == 0) tile = atomicAdd(board.next_tile(), 1);
  __syncthreads();
  return tile;
  //@@ end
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
  //@@ begin
#pragma unroll
  for (int row = 0; row < strip_rows; ++row) {
    mine[row] = load_vector(values, first + row * row_values, count);
  }
  unsigned sum = 0;
  for (const uint4& vector : mine) sum += total_of(vector);
  sum = scan_warp(sum);
  if (lane == warp_threads - 1) strip_totals[warp] = sum;
  __syncthreads();
  //@@ end

  //@@ Let the first warp scan the strips' totals, look back, and give each strip its offset.
  //@@ begin
  if (warp == 0) {
    const unsigned strip_total = lane < block_warps ? strip_totals[lane] : 0;
    const unsigned to_strip_end = scan_warp(strip_total);
    const unsigned tile_offset = look_back(board, tile, of_last_lane(to_strip_end));
    if (lane < block_warps) strip_offsets[lane] = tile_offset + to_strip_end - strip_total;
  }
  __syncthreads();
  //@@ end

  //@@ Scan and store the strip, row after row.
  //@@ begin
  unsigned carry = strip_offsets[warp];
#pragma unroll
  for (int row = 0; row < strip_rows; ++row) {
    store_vector(sums, first + row * row_values, count, scan_row(mine[row], exclusive, carry));
  }
  //@@ end
}

void scan(const unsigned* values, unsigned* sums, std::size_t count, bool exclusive,
          unsigned* scratch) {
  const unsigned tiles = wb::divide_up(count, tile_values);
  const StatusBoard board(scratch, tiles);
  scan_tiles<<<tiles, block_threads>>>(values, sums, count, exclusive, board);
}

}  // namespace

WB_STEP(scan);
