// Right, but a warp goes down a column of C, so that each of its lanes reads another row of A.
#include "matmul_cuda.hpp"

template <class T>
__global__ void down_the_columns(Product<T> p) {
  const std::size_t row = blockIdx.x * 32 + threadIdx.x, column = blockIdx.y * 8 + threadIdx.y;
  if (row >= p.rows || column >= p.columns) return;
  T sum = 0;
  for (std::size_t k = 0; k < p.depth; ++k)
    sum += p.a[row * p.depth + k] * p.b[k * p.columns + column];
  p.c[row * p.columns + column] = sum;
}

template <class T>
static void multiply(const Product<T>& p) {
  down_the_columns<<<dim3(divide_up(p.rows, 32), divide_up(p.columns, 8)), dim3(32, 8)>>>(p);
}

WB_STEP(CudaStep{multiply, multiply});
