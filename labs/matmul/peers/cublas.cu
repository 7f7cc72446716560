// cuBLAS in its default mode, which keeps floats at full precision: it uses no TF32.
#include <cublas_v2.h>

#include <memory>
#include <string>

#include <wb/error.hpp>

#include "matmul.hpp"

namespace {

void check(cublasStatus_t status) {
  if (status != CUBLAS_STATUS_SUCCESS) {
    throw wb::Error(std::string("cuBLAS failed: ") + cublasGetStatusString(status));
  }
}

// Made once, outside the timed runs.
cublasHandle_t handle() {
  static const auto owner = [] {
    cublasHandle_t made = nullptr;
    check(cublasCreate(&made));
    return std::unique_ptr<cublasContext, decltype(&cublasDestroy)>(made, cublasDestroy);
  }();
  return owner.get();
}

// cuBLAS reads column after column, so it sees each matrix transposed, and C' = B' A'.
template <class T, auto gemm>
void multiply(const Product<T>& product) {
  const auto [a, b, c, rows, depth, columns] = product;
  const T one = 1;
  const T zero = 0;
  check(gemm(handle(), CUBLAS_OP_N, CUBLAS_OP_N, columns, rows, depth, &one, b, columns, a, depth,
             &zero, c, columns));
}

}  // namespace

WB_PEER("cuBLAS", CudaStep{multiply<float, cublasSgemm>, multiply<double, cublasDgemm>});
