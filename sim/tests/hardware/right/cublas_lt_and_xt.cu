// cuBLASLt's product in either order of storage and into another matrix, and cuBLASXt's on the
// host's.
#include <cublasLt.h>
#include <cublasXt.h>

#include "../fixture.cuh"

using Floats = std::vector<float>;
const Floats a{1, 2, 3, 4, 5, 6}, b{1, 0, -1, 2, 1, 0}, c{10, 20, 30, 40};

// The 2 x 3 matrix A, times the transpose of the 2 x 3 matrix B, plus C.
Floats light_product(cublasLtOrder_t order) {
  DeviceArray<float> on_a(a), on_b(b), on_c(c), on_d(4);
  cublasLtHandle_t handle;
  cublasLtMatmulDesc_t product;
  cublasLtMatrixLayout_t wide, square;
  const cublasOperation_t transposed = CUBLAS_OP_T;
  const float one = 1;
  cublasLtCreate(&handle);
  cublasLtMatmulDescCreate(&product, CUBLAS_COMPUTE_32F, CUDA_R_32F);
  cublasLtMatmulDescSetAttribute(product, CUBLASLT_MATMUL_DESC_TRANSB, &transposed,
                                 sizeof transposed);
  cublasLtMatrixLayoutCreate(&wide, CUDA_R_32F, 2, 3, order == CUBLASLT_ORDER_ROW ? 3 : 2);
  cublasLtMatrixLayoutCreate(&square, CUDA_R_32F, 2, 2, 2);
  for (cublasLtMatrixLayout_t layout : {wide, square})
    cublasLtMatrixLayoutSetAttribute(layout, CUBLASLT_MATRIX_LAYOUT_ORDER, &order, sizeof order);
  cublasLtMatmul(handle, product, &one, on_a.data, wide, on_b.data, wide, &one, on_c.data, square,
                 on_d.data, square, nullptr, nullptr, 0, nullptr);
  for (cublasLtMatrixLayout_t layout : {wide, square}) cublasLtMatrixLayoutDestroy(layout);
  cublasLtMatmulDescDestroy(product);
  cublasLtDestroy(handle);
  return on_d.to_host();
}

Floats product_on_the_host() {
  Floats result = c;
  cublasXtHandle_t handle;
  int device = 0;
  const float one = 1;
  cublasXtCreate(&handle);
  cublasXtDeviceSelect(handle, 1, &device);
  cublasXtSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_T, 2, 2, 3, &one, a.data(), 2, b.data(), 2, &one,
                result.data(), 2);
  cublasXtDestroy(handle);
  return result;
}

int main() {
  const Floats by_columns{13, 24, 36, 48}, by_rows{8, 24, 28, 53};
  return (light_product(CUBLASLT_ORDER_COL) != by_columns) +
         (light_product(CUBLASLT_ORDER_ROW) != by_rows) + (product_on_the_host() != by_columns);
}
