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
  WB_TODO();
}

__global__ void find_tiles(int rows, const int* row_starts, int tiles, int* first_rows) {
  //@@ Note the row in which each tile begins, and where one more tile would.
  WB_TODO();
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
  WB_TODO();
}

// What the block's earlier threads have added up of `first_row`, in which the last of them stopped.
__device__ float carried_in(Carry mine, int first_row) {
  __shared__ Carry of_warp[block_warps];
  const int lane = threadIdx.x % warp_threads;
  const int warp = threadIdx.x / warp_threads;

  //@@ Scan the warp's carries with __shfl_up_sync, adding only those of the same row. Then take
  //@@ the result of the lane before, and that of each earlier warp that stopped in first_row.
  WB_TODO();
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
  WB_TODO();
}

__global__ void add_carries(int tiles, const int* first_rows, const float* carries, float* y) {
  //@@ Each tile but the last carries into the row in which the next begins. So may many others.
  WB_TODO();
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
