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
  WB_TODO();
}

template <class T>
void multiply(const Product<T>& product) {
  //@@ Launch a block for each tile (see tile_count), with a thread for each of its elements.
  WB_TODO();
}

}  // namespace

WB_STEP(CudaStep{multiply, multiply});
