// Part of wb.h: what WB_USE_CUDA and WB_USE_OPENCL add.
#pragma once

#ifdef WB_USE_CUDA
#include <cuda.h>
#include <cuda_runtime.h>

// Programs lean on these too, and beside CUDA's own headers they cost little.
#include <functional>
#include <iomanip>
#include <limits>
#include <memory>
#include <numeric>
#include <random>

// Thrust needs C++17 and takes seconds to compile; WB_NO_THRUST leaves it out.
#if !defined(WB_NO_THRUST) && (__cplusplus >= 201703L || defined(_MSVC_LANG))
#if __has_include(<thrust/device_vector.h>)
#include <thrust/copy.h>
#include <thrust/device_vector.h>
#include <thrust/generate.h>
#include <thrust/host_vector.h>
#include <thrust/sort.h>
#endif
#endif

// Many labs count into device memory that they never clear, and cast the address any way.
inline cudaError_t wb_cuda_malloc_zeroed(const void* address, size_t bytes) {
  void** const pointer = static_cast<void**>(const_cast<void*>(address));
  cudaError_t status = cudaMalloc(pointer, bytes);
  if (status != cudaSuccess || bytes == 0) return status;
  status = cudaMemset(*pointer, 0, bytes);
  // A non-blocking stream would not wait for the zeros.
  return status == cudaSuccess ? cudaStreamSynchronize(0) : status;
}
#define cudaMalloc wb_cuda_malloc_zeroed
#define WB_WAIT_FOR_DEVICE() (void)cudaDeviceSynchronize()
#else
#define WB_WAIT_FOR_DEVICE() (void)0
#endif

#if defined(WB_USE_CUDA) || defined(__CUDACC__)
// CUDA 13 removed these.
#define cudaThreadSynchronize cudaDeviceSynchronize
#define cudaThreadExit cudaDeviceReset
#endif

#ifdef WB_USE_OPENCL
// Courses were written for OpenCL 1, but may also call what came later.
#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 300
#endif
#ifndef CL_USE_DEPRECATED_OPENCL_1_2_APIS
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#endif
#ifdef __APPLE__
#include <OpenCL/opencl.h>
#else
#include <CL/opencl.h>
#endif
#endif
