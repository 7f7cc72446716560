// What follows from the GPUs that a step is compiled for.
#pragma once

#include <type_traits>

#include "capability.hpp"
#include "tensor_gemm.hpp"

constexpr int built_architectures[] = {__CUDA_ARCH_LIST__};

// A float of 16 bits: bf16, or fp16 in a build for a GPU that has no bf16, such as a T4.
constexpr bool has_bf16 = built_architectures[0] >= 800;
using Short = std::conditional_t<has_bf16, __nv_bfloat16, __half>;

// Static, because the steps for Hopper are compiled for other GPUs than the rest.
[[maybe_unused]] static void require_capability(int least, const char* feature) {
  require_capability(least, feature, {__CUDA_ARCH_LIST__});
}
