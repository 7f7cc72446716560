// wb-simcc includes this before a CUDA source: what nvcc provides without being asked.
#pragma once

// The qualifiers reach the rewriter as they are.
#define __host__ __host__
#define __device__ __device__
#define __global__ __global__
#define __shared__ __shared__
#define __constant__ __constant__
#define __managed__ __managed__

#include <assert.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include <new>
#include <type_traits>
#include <utility>

#include "../cuda_runtime.h"
#include "atomics.h"
#include "conversions.h"
#include "integer_intrinsics.h"
#include "maths.h"
#include "rewritten.h"
#include "threads.h"

#ifdef __clang__
struct wb_sim_compiled_by_clang;
#define WB_SIM_BY_CLANG true
#else
#define WB_SIM_BY_CLANG false
#endif

// These mean something else in a kernel. Outside one, the runtime passes them on.
asm(".set printf, wb_sim_printf; .set puts, wb_sim_puts; .set putchar, wb_sim_putchar;"
    ".set __assert_fail, wb_sim_assert_fail; .set malloc, wb_sim_malloc; .set free, wb_sim_free");
#if WB_SIM_CHECKED
asm(".set memcpy, __tsan_memcpy; .set memmove, __tsan_memmove; .set memset, __tsan_memset");
#endif

// Only the compiler knows how long a host array is.
#if WB_SIM_CHECKED
extern inline __attribute__((gnu_inline, always_inline)) cudaError_t cudaMemcpy(
    void* to, const void* from, size_t bytes, cudaMemcpyKind kind) {
  return wb::sim::copy_within(to, __builtin_dynamic_object_size(to, 0), from,
                              __builtin_dynamic_object_size(from, 0), bytes, kind);
}
#endif

__attribute__((constructor(102))) static void wb_sim_declare_translation_unit() {
  wb::sim::declare_translation_unit(WB_SIM_CHECKED, WB_SIM_BY_CLANG);
}
