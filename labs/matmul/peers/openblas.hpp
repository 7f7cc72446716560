#pragma once

#include <cblas.h>

#include <string>
#include <type_traits>

#include "matmul.hpp"

// With the kernel that it chose: on a processor that it does not know, OpenBLAS falls back to an
// old one, and a ratio against that would flatter.
inline std::string openblas_name() {
  return std::string("OpenBLAS (") + openblas_get_corename() + ")";
}

template <class T>
void multiply_with_openblas(const Product<T>& product, int threads) {
  const auto [a, b, c, rows, depth, columns] = product;
  if (openblas_get_num_threads() != threads) openblas_set_num_threads(threads);
  constexpr auto gemm = [] {
    if constexpr (std::is_same_v<T, float>) {
      return cblas_sgemm;
    } else {
      return cblas_dgemm;
    }
  }();
  gemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, rows, columns, depth, 1, a, depth, b, columns, 0,
       c, columns);
}
