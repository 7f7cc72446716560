// What TMA needs to know of a matrix: its address and sizes, and the shape of a panel.
#pragma once

#include "tensor_gemm.hpp"

// The driver fills it. A kernel takes it as a `const __grid_constant__` parameter.
struct alignas(128) TensorMap {
  unsigned char bytes[128];
};

// For panels of so many rows, at most 256.
TensorMap tensor_map(Matrix<const __nv_bfloat16> matrix, int panel_rows);
TensorMap tensor_map(Matrix<float> matrix, int panel_rows);
