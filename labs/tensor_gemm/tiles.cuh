// Shares C out among blocks and warps, and brings tiles of A and B into shared memory.
//
// A step describes its shapes in a struct, its plan. A block computes `rows` by `columns` values
// of C, and each of its warps `warp_rows` by `warp_columns` of those. In one turn it takes `depth`
// terms of every sum, from a `TileOfA` and a `TileOfB`.
#pragma once

#include <wb/kernel.cuh>

#include "tensor_gemm.hpp"

// The row and column of a top left value.
struct Corner {
  int row;
  int column;
};

template <class Plan>
WB_HOST_DEVICE constexpr int block_threads() {
  return (Plan::rows / Plan::warp_rows) * (Plan::columns / Plan::warp_columns) * wb::warp_threads;
}

// Tiles at the right and at the bottom may stick out of C.
template <class Plan, class Sum>
WB_HOST_DEVICE unsigned count_blocks(Matrix<Sum> c) {
  return wb::divide_up(c.rows, Plan::rows) * wb::divide_up(c.columns, Plan::columns);
}

// Where the tile with this number lies in C. Tiles are numbered downwards within bands of rows. The
// blocks that run at one time then cover about a square, and find each other's factors in L2.
template <class Plan, class Sum>
__device__ Corner corner_of_tile(Matrix<Sum> c, unsigned tile) {
  constexpr int band_tiles_down = Plan::rows > 128 ? 8 : 16;
  const int band_blocks = band_tiles_down * wb::divide_up(c.columns, Plan::columns);
  const int top = tile / band_blocks * band_tiles_down;
  const int place = tile % band_blocks;
  const int height = min(band_tiles_down, wb::divide_up(c.rows, Plan::rows) - top);
  return {(top + place % height) * Plan::rows, place / height * Plan::columns};
}

template <class Plan, class Sum>
__device__ Corner corner_of_block(Matrix<Sum> c) {
  return corner_of_tile<Plan>(c, blockIdx.x);
}

// Where this warp's part lies in its block's tile.
template <class Plan>
__device__ Corner corner_of_warp() {
  constexpr int warps_across = Plan::columns / Plan::warp_columns;
  const int warp = threadIdx.x / wb::warp_threads;
  return {warp / warps_across * Plan::warp_rows, warp % warps_across * Plan::warp_columns};
}

// A piece of a matrix in shared memory, row after row. Each row may end in unused values.
template <class T, int tile_rows, int tile_columns, int padding = 0>
struct PlainTile {
  static constexpr int rows = tile_rows;
  static constexpr int columns = tile_columns;
  alignas(32) T values[rows][columns + padding];  // wmma asks for this alignment

  __device__ T* at(unsigned row, unsigned column) { return &values[row][column]; }
};

// Tiles are copied in chunks of 16 bytes. As a matrix's sizes are multiples of 16, a chunk lies
// either wholly inside it or wholly outside.
template <class T>
constexpr int chunk_values = sizeof(uint4) / sizeof(T);

template <class Plan, class Tile, class T>
constexpr int chunks_of_thread = Tile::rows* Tile::columns / chunk_values<T> /
                                 block_threads<Plan>();

template <class T>
struct Chunk {
  T* to;
  const T* from;
  bool is_inside;  // if not, the tile gets zeros, which add nothing to a sum
};

// One of this thread's chunks of the tile whose top left value is at `corner` of the matrix.
// Neighbouring threads get neighbouring chunks.
template <class Plan, class Tile, class T>
__device__ Chunk<T> chunk_of(Tile& tile, Matrix<const T> matrix, Corner corner, int index) {
  constexpr int row_threads = Tile::columns / chunk_values<T>;
  constexpr int rows_at_once = block_threads<Plan>() / row_threads;
  static_assert(block_threads<Plan>() % row_threads == 0 && Tile::rows % rows_at_once == 0,
                "a block must copy its tiles in rounds of whole rows");
  const int row = threadIdx.x / row_threads;
  const int column = threadIdx.x % row_threads * chunk_values<T>;
  // All threads go down equally far. Kept apart from `row`, that takes fewer registers.
  const int down = index * rows_at_once;
  const Matrix<const T> below{matrix.at(down, 0), matrix.rows - down, matrix.columns};
  return {tile.at(down + row, column), below.at(corner.row + row, corner.column + column),
          below.has(corner.row + row, corner.column + column)};
}

// All threads of the block call this together. It has no barrier.
template <class Plan, class Tile, class T>
__device__ void copy_tile(Tile& tile, Matrix<const T> matrix, Corner corner) {
#pragma unroll
  for (int index = 0; index < chunks_of_thread<Plan, Tile, T>; ++index) {
    const Chunk<T> chunk = chunk_of<Plan>(tile, matrix, corner, index);
    *reinterpret_cast<uint4*>(chunk.to) =
        chunk.is_inside ? *reinterpret_cast<const uint4*>(chunk.from) : uint4{};
  }
}
