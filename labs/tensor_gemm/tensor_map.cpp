#include "tensor_map.hpp"

#include <cuda.h>

#include <array>
#include <bit>

#include <fmt/format.h>
#include <wb/error.hpp>

namespace {

// Linking the driver's library would keep the program from starting where there is no GPU.
auto* find_encoder() {
  constexpr const char* name = "cuTensorMapEncodeTiled";
  void* function = nullptr;
#if CUDART_VERSION >= 12050
  constexpr int since = 12000;
  WB_CUDA_CHECK(cudaGetDriverEntryPointByVersion(name, &function, since, cudaEnableDefault));
#else
  WB_CUDA_CHECK(cudaGetDriverEntryPoint(name, &function, cudaEnableDefault));
#endif
  if (function == nullptr) throw wb::Unavailable("this driver has no tensor maps");
  return reinterpret_cast<decltype(&cuTensorMapEncodeTiled)>(function);
}

template <class T>
TensorMap encoded(Matrix<T> matrix, CUtensorMapDataType type, int panel_rows) {
  static auto* const encode = find_encoder();
  constexpr cuuint32_t panel_columns = 128 / sizeof(T);
  // The driver counts columns first.
  const std::array<cuuint64_t, 2> sizes{cuuint64_t(matrix.columns), cuuint64_t(matrix.rows)};
  const std::array<cuuint32_t, 2> panel{panel_columns, cuuint32_t(panel_rows)};
  const std::array<cuuint32_t, 2> steps{1, 1};
  const cuuint64_t row_bytes = matrix.columns * sizeof(T);
  CUtensorMap map{};
  const CUresult status =
      encode(&map, type, sizes.size(), const_cast<std::remove_const_t<T>*>(matrix.values),
             sizes.data(), &row_bytes, panel.data(), steps.data(), CU_TENSOR_MAP_INTERLEAVE_NONE,
             CU_TENSOR_MAP_SWIZZLE_128B, CU_TENSOR_MAP_L2_PROMOTION_L2_256B,
             CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE);
  if (status != CUDA_SUCCESS) {
    throw wb::Error(fmt::format("the driver makes no tensor map of {} x {} for panels of {} rows",
                                matrix.rows, matrix.columns, panel_rows));
  }
  return std::bit_cast<TensorMap>(map);
}

}  // namespace

TensorMap tensor_map(Matrix<const __nv_bfloat16> matrix, int panel_rows) {
  return encoded(matrix, CU_TENSOR_MAP_DATA_TYPE_BFLOAT16, panel_rows);
}

TensorMap tensor_map(Matrix<float> matrix, int panel_rows) {
  return encoded(matrix, CU_TENSOR_MAP_DATA_TYPE_FLOAT32, panel_rows);
}
