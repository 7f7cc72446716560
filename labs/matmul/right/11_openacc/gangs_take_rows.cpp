// A data region, in which a gang takes a row and its vector lanes the columns.
#include "matmul.hpp"

template <class T>
static void multiply(const Product<T>& product) {
  const T* a = product.a;
  const T* b = product.b;
  T* c = product.c;
  const std::size_t m = product.rows, depth = product.depth, n = product.columns;
  // clang-format off
#pragma acc data copyin(a[0:m * depth], b[0:depth * n]) copyout(c[0:m * n])
#pragma acc parallel loop gang present(a[0:m * depth], b[0:depth * n], c[0:m * n])
  // clang-format on
  for (std::size_t i = 0; i < m; ++i) {
#pragma acc loop vector
    for (std::size_t j = 0; j < n; ++j) {
      T sum = 0;
      for (std::size_t k = 0; k < depth; ++k) sum += a[i * depth + k] * b[k * n + j];
      c[i * n + j] = sum;
    }
  }
}

WB_STEP(OpenAccStep{multiply, multiply});
