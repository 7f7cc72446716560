// Step 12: a thread computes one element of C. A warp takes 32 neighbouring columns, so its loads
// of B merge into one request, and all its threads load the same value of A.
#include "matmul_cuda.hpp"

namespace {

constexpr int tile_rows = 8;
constexpr int tile_columns = 32;

template <class T>
__global__ void multiply_elements(Product<T> product) {
  const auto [a, b, c, rows, depth, columns] = product;
  const Corner corner = tile_corner(product, tile_rows, tile_columns);
  //@@ Find this thread's element of the block's tile and, if it lies within C, compute it.
  //@@ begin
  const std::size_t row = corner.row + threadIdx.y;
  const std::size_t column = corner.column + threadIdx.x;
  if (row >= rows || column >= columns) return;
  T sum = 0;
  for (std::size_t k = 0; k < depth; ++k) sum += a[row * depth + k] * b[k * columns + column];
  c[row * columns + column] = sum;
  //@@ end
}

template <class T>
void multiply(const Product<T>& product) {
  //@@ Launch a block for each tile (see tile_count), with a thread for each of its elements.
  //@@ begin
  const dim3 threads(tile_columns, tile_rows);
  multiply_elements<<<tile_count(product, tile_rows, tile_columns), threads>>>(product);
  //@@ end
}

}  // namespace

WB_STEP(CudaStep{multiply, multiply});
