// The kernel of step 5, which step 6 uses too.
#pragma once

#include "tiles.cuh"
#include "transpose.hpp"

namespace {

using wb::warp_threads;

constexpr int tile_side = 64;
constexpr int block_threads = 512;
constexpr int thread_values = tile_side * tile_side / block_threads;

// Neighbouring floats that one instruction moves. Their address must be a multiple of their size.
template <int width>
struct alignas(width * sizeof(float)) Vector {
  float values[width];
};

__device__ inline void store(float* address, Vector<1> vector) {
  *address = vector.values[0];
}

// __stwb is an ordinary store, but always one instruction. nvcc may split an assignment into four.
__device__ inline void store(float* address, Vector<4> vector) {
  const auto [x, y, z, w] = vector.values;
  __stwb(reinterpret_cast<float4*>(address), float4{x, y, z, w});
}

// A place in the tile: which line, and how far along it. The lines are rows while the tile is
// filled, and columns while it is emptied.
struct Spot {
  unsigned line;
  unsigned along;
};

// Where this thread's vector of the given turn begins. A warp takes 32 floats from each of `width`
// neighbouring lines. With the padding, its lanes then use 32 different banks in either direction.
template <int width>
__device__ Spot spot_of(int turn) {
  constexpr int line_threads = warp_threads / width;
  constexpr int line_turns = tile_side / warp_threads;
  constexpr int lines_at_once = block_threads / line_threads;
  return {turn / line_turns * lines_at_once + threadIdx.x / line_threads,
          turn % line_turns * warp_threads + threadIdx.x % line_threads * width};
}

template <int width, class Tile>
__device__ void fill_tile(Tile& tile, Corner corner, const float* input, std::size_t rows,
                          std::size_t columns) {
  constexpr int turns = thread_values / width;
  Vector<width> loaded[turns] = {};

  //@@ Load each turn's vector, if it lies inside the matrix. Use none of them yet.
  WB_TODO();

  //@@ Put them into the tile, a float at a time: its padded rows are not aligned for vectors.
  WB_TODO();
}

template <int width, class Tile>
__device__ void empty_tile(const Tile& tile, Corner corner, float* output, std::size_t rows,
                           std::size_t columns) {
  constexpr int turns = thread_values / width;

  //@@ In each turn, gather a vector from a column of the tile, and store it if it lies inside.
  WB_TODO();
}

template <int width>
__global__ void __launch_bounds__(block_threads)
    turn_tiles(const float* input, float* output, std::size_t rows, std::size_t columns) {
  //@@ Declare a tile that is padded as in step 4. Fill it, and then empty it.
  WB_TODO();
}

}  // namespace
