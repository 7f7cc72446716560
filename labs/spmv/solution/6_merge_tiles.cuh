// Step 6: the path is cut twice, into a tile for each block and a share for each thread. A block
// reads its tile's entries side by side, as memory likes it, and leaves their products in shared
// memory. Only there do the threads walk, and they hand unfinished rows on by shuffles.
#pragma once

#include <wb/kernel.cuh>

#include "spmv.hpp"

namespace {
namespace merge_tiles {

using wb::warp_threads;
using wb::whole_warp;

constexpr int block_threads = 128;
constexpr int block_warps = block_threads / warp_threads;
constexpr int thread_moves = 7;  // odd, so that the lanes' shares begin in different banks
constexpr int tile_moves = block_threads * thread_moves;

// Rows, entries and moves count from the tile's first.
struct Tile {
  float products[tile_moves];
  short ending_moves[tile_moves + 1];  // of each row that ends here, and then one that never comes
};

// What has been added up of a row that has not ended yet.
struct Carry {
  int row;
  float sum;
};

// How many rows have ended before this move, if row r ends with the move ending_move(r).
template <class EndingMove>
__device__ int rows_before(int move, int rows, EndingMove ending_move) {
  //@@ Search by halving, as in step 5.
  //@@ begin
  int low = 0;
  int high = rows;
  while (low < high) {
    const int middle = low + (high - low) / 2;
    if (ending_move(middle) < move) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
  //@@ end
}

__global__ void find_tiles(int rows, const int* row_starts, int tiles, int* first_rows) {
  //@@ Note the row in which each tile begins, and where one more tile would.
  //@@ begin
  const int tile = blockIdx.x * block_threads + threadIdx.x;
  const auto ending_move = [&](int row) { return row_starts[row + 1] + row; };
  if (tile <= tiles) first_rows[tile] = rows_before(tile * tile_moves, rows, ending_move);
  //@@ end
}

__device__ void load_tile(Csr a, const float* __restrict__ x, int first_row, int rows, Tile& tile) {
  const int first_move = blockIdx.x * tile_moves;
  const int first_entry = first_move - first_row;
  const int entries = min(tile_moves - rows, a.entries - first_entry);
  // A thread's i-th entry. They are turned round the tile so that a warp's begin on a cache line.
  const auto entry_of = [&](int i) {
    const int entry = i * block_threads + threadIdx.x - first_entry % warp_threads;
    return i == 0 && entry < 0 ? entry + tile_moves : entry;
  };

  //@@ Fill the tile, with products of 0 past its entries. Start all loads of the matrix before any
  //@@ of x, and make them with __ldcs: what is read only once should not push x out of the cache.
  //@@ begin
  int columns[thread_moves];
  float values[thread_moves];
#pragma unroll
  for (int i = 0; i < thread_moves; ++i) {
    const int entry = entry_of(i);
    columns[i] = entry < entries ? __ldcs(&a.column_indices[first_entry + entry]) : -1;
    values[i] = entry < entries ? __ldcs(&a.values[first_entry + entry]) : 0;
  }
  for (int row = threadIdx.x; row <= rows; row += block_threads) {
    const int in_matrix = first_row + row;
    tile.ending_moves[row] =
        row < rows ? __ldcs(&a.row_starts[in_matrix + 1]) + in_matrix - first_move : tile_moves;
  }
#pragma unroll
  for (int i = 0; i < thread_moves; ++i) values[i] *= columns[i] < 0 ? 0 : x[columns[i]];
#pragma unroll
  for (int i = 0; i < thread_moves; ++i) tile.products[entry_of(i)] = values[i];
  //@@ end
}

// What the block's earlier threads have added up of `first_row`, in which the last of them stopped.
__device__ float carried_in(Carry mine, int first_row) {
  __shared__ Carry of_warp[block_warps];
  const int lane = threadIdx.x % warp_threads;
  const int warp = threadIdx.x / warp_threads;

  //@@ Scan the warp's carries with __shfl_up_sync, adding only those of the same row. Then take
  //@@ the result of the lane before, and that of each earlier warp that stopped in first_row.
  //@@ begin
  for (int distance = 1; distance < warp_threads; distance *= 2) {
    const int row = __shfl_up_sync(whole_warp, mine.row, distance);
    const float sum = __shfl_up_sync(whole_warp, mine.sum, distance);
    if (lane >= distance && row == mine.row) mine.sum += sum;
  }
  if (lane == warp_threads - 1) of_warp[warp] = mine;
  __syncthreads();
  const float of_lane_before = __shfl_up_sync(whole_warp, mine.sum, 1);
  float sum = lane > 0 ? of_lane_before : 0;
  for (int earlier = 0; earlier < warp; ++earlier) {
    if (of_warp[earlier].row == first_row) sum += of_warp[earlier].sum;
  }
  return sum;
  //@@ end
}

__global__ void __launch_bounds__(block_threads)
    walk_tiles(Csr a, const int* first_rows, const float* __restrict__ x, float* y,
               float* carries) {
  __shared__ Tile tile;
  const int tile_row = first_rows[blockIdx.x];
  const int rows = first_rows[blockIdx.x + 1] - tile_row;
  load_tile(a, x, tile_row, rows, tile);
  __syncthreads();

  //@@ Make this thread's moves, and store each row that it ends. The first of those must wait for
  //@@ what is carried in. The last thread leaves the tile's unfinished sum in `carries`.
  //@@ begin
  const int first_move = threadIdx.x * thread_moves;
  const int first_row = rows_before(first_move, rows, [&](int r) { return tile.ending_moves[r]; });
  Carry mine{first_row, 0};
  float of_first_row = 0;
#pragma unroll
  for (int move = first_move; move < first_move + thread_moves; ++move) {
    if (move < tile.ending_moves[mine.row]) {
      mine.sum += tile.products[move - mine.row];
    } else {
      if (mine.row == first_row) of_first_row = mine.sum;
      if (mine.row != first_row) y[tile_row + mine.row] = mine.sum;
      mine = {mine.row + 1, 0};
    }
  }
  const float earlier = carried_in(mine, first_row);
  const bool ended_a_row = mine.row != first_row;
  if (ended_a_row) y[tile_row + first_row] = earlier + of_first_row;
  if (threadIdx.x == block_threads - 1)
    carries[blockIdx.x] = mine.sum + (ended_a_row ? 0 : earlier);
  //@@ end
}

__global__ void add_carries(int tiles, const int* first_rows, const float* carries, float* y) {
  //@@ Each tile but the last carries into the row in which the next begins. So may many others.
  //@@ begin
  const int tile = blockIdx.x * block_threads + threadIdx.x;
  if (tile < tiles - 1) atomicAdd(&y[first_rows[tile + 1]], carries[tile]);
  //@@ end
}

void plan(int rows, int entries, const int* row_starts, int* first_rows) {
  const int tiles = wb::divide_up(rows + entries, tile_moves);
  find_tiles<<<tiles / block_threads + 1, block_threads>>>(rows, row_starts, tiles, first_rows);
}

void multiply(Csr a, const int* first_rows, float* carries, const float* x, float* y) {
  const int tiles = wb::divide_up(a.rows + a.entries, tile_moves);
  walk_tiles<<<tiles, block_threads>>>(a, first_rows, x, y, carries);
  add_carries<<<tiles / block_threads + 1, block_threads>>>(tiles, first_rows, carries, y);
}

}  // namespace merge_tiles
}  // namespace
