// Step 6: a sector that two blocks each write a part of costs far more than a whole one. So each
// column of a tile is shifted up until its stores begin on a sector, and a few more rows are
// loaded.
#include "5_vectors.cuh"

namespace {

constexpr int sector_floats = 8;
constexpr int block_warps = block_threads / warp_threads;
constexpr int tile_lines = sector_floats + tile_side;
constexpr int line_parts = tile_side / warp_threads;  // a warp takes a line in so many accesses

// The tiles cover sector_floats more rows than the matrix has, since all of them are shifted up.
__global__ void __launch_bounds__(block_threads)
    turn_shifted_tiles(const float* input, float* output, std::size_t rows, std::size_t columns) {
  __shared__ float tile[tile_lines][tile_side + 1];
  const Corner corner = corner_of_tile(rows + sector_floats, tile_side);
  const std::size_t top = corner.row - sector_floats;  // wraps round above the matrix
  const unsigned lane = threadIdx.x % warp_threads;
  const unsigned warp = threadIdx.x / warp_threads;
  // With a float for each access, arithmetic on 64-bit indices would set the pace. So the bounds
  // checks use these short limits, and the loops add to an index and do not multiply.
  const unsigned width = min(columns - corner.column, std::size_t{tile_side});
  const unsigned end_line = min(rows - top, std::size_t{tile_lines});
  const unsigned first_line = corner.row == 0 ? sector_floats : 0;

  //@@ Let each warp load every block_warps-th line, and only then put them into the tile.
  //@@ begin
  constexpr int turns = wb::divide_up(tile_lines, block_warps);
  float loaded[turns][line_parts];
  std::size_t from = (top + warp) * columns + corner.column + lane;
#pragma unroll
  for (int turn = 0; turn < turns; ++turn, from += block_warps * columns) {
    const unsigned line = turn * block_warps + warp;
    for (int part = 0; part < line_parts; ++part) {
      const bool inside =
          line >= first_line && line < end_line && part * warp_threads + lane < width;
      loaded[turn][part] = inside ? input[from + part * warp_threads] : 0;
    }
  }
#pragma unroll
  for (int turn = 0; turn < turns; ++turn) {
    const unsigned line = turn * block_warps + warp;
    for (int part = 0; part < line_parts; ++part) {
      if (line < tile_lines) tile[line][part * warp_threads + lane] = loaded[turn][part];
    }
  }
  //@@ end
  __syncthreads();

  //@@ Let each warp store every block_warps-th column, from the line at which a sector begins.
  //@@ begin
  const std::size_t start_of_row = (corner.column + warp) * rows;
  const unsigned own_line = sector_floats - start_of_row % sector_floats + lane;
  std::size_t to = start_of_row + top + own_line;
#pragma unroll
  for (int turn = 0; turn < tile_side / block_warps; ++turn, to += block_warps * rows) {
    const unsigned column = turn * block_warps + warp;
    for (int part = 0; part < line_parts; ++part) {
      const unsigned line = own_line + part * warp_threads;
      if (line >= first_line && line < end_line && column < width) {
        output[to + part * warp_threads] = tile[line][column];
      }
    }
  }
  //@@ end
}

void transpose(const float* input, float* output, std::size_t rows, std::size_t columns) {
  if (rows % sector_floats == 0 && columns % 4 == 0) {
    const unsigned blocks = count_tiles(rows, columns, tile_side);
    turn_tiles<4><<<blocks, block_threads>>>(input, output, rows, columns);
  } else {
    const unsigned blocks = count_tiles(rows + sector_floats, columns, tile_side);
    turn_shifted_tiles<<<blocks, block_threads>>>(input, output, rows, columns);
  }
}

}  // namespace

WB_STEP(transpose);
