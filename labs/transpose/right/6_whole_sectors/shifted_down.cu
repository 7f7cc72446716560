// Narrow tiles whose columns are shifted down, not up. The first tile also writes what lies before.
#include "tiles.cuh"
#include "transpose.hpp"

constexpr int side = 32;

static __global__ void shifted_down(const float* in, float* out, size_t rows, size_t columns) {
  __shared__ float tile[side + 8][side + 1];
  const Corner corner = corner_of_tile(rows, side);
  for (int y = threadIdx.y; y < side + 8; y += 8) {
    const size_t row = corner.row + y, column = corner.column + threadIdx.x;
    if (row < rows && column < columns) tile[y][threadIdx.x] = in[row * columns + column];
  }
  __syncthreads();
  for (int x = threadIdx.y; x < side && corner.column + x < columns; x += 8) {
    const size_t start = (corner.column + x) * rows + corner.row;
    const unsigned shift = -start % 8, y = shift + threadIdx.x;
    if (corner.row + y < rows) out[start + y] = tile[y][x];
    if (corner.row == 0 && threadIdx.x < shift && threadIdx.x < rows) {
      out[start + threadIdx.x] = tile[threadIdx.x][x];
    }
  }
}

WB_STEP(+[](const float* in, float* out, size_t rows, size_t columns) {
  shifted_down<<<count_tiles(rows, columns, side), dim3(side, 8)>>>(in, out, rows, columns);
});
