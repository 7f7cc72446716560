// The simulator's stand-in for CUDA's header of this name. Any C++ file gets the runtime API from
// it; kernels need wb-simcc, which adds wb_sim/prelude.h.
#pragma once

#define __WB_SIM__ 1
#define CUDART_VERSION 13000
#define __CUDA_RUNTIME_H__
#define __DRIVER_TYPES_H__
#define CUDARTAPI
#define CUDART_CB

#ifndef WB_SIM_CHECKED
#define __host__
#define __device__
#define __global__
#define __shared__
#define __constant__
#define __managed__
#define __launch_bounds__(...)
#endif
#define __grid_constant__
#define __maxnreg__(count)
#define __align__(bytes) __attribute__((aligned(bytes)))
#ifdef __clang__
#define __forceinline__ __inline__ __attribute__((always_inline))
#else
#define __forceinline__ __inline__
#endif

#include "wb_sim/runtime_api.h"
#include "wb_sim/runtime_overloads.h"
