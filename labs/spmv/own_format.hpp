// What steps 7 and 8 implement. They keep the matrix in a format of their own making.
#pragma once

#include <functional>
#include <memory>
#include <span>

#include <wb/cuda.hpp>

#include "spmv.hpp"

// Computes y = A x, with both vectors on the device. This is what is timed.
using Multiply = std::function<void(const float* x, float* y)>;

// `prepare` gets `a` in host memory, and puts on the device whatever its result needs.
// As a bare pointer, this type crashes nvcc 13.0 in WB_STEP.
struct OwnFormat {
  Multiply (*prepare)(Csr a, int columns);
};

// A copy on the device, which lives as long as a lambda or anything else holds it.
template <class T>
auto uploaded(std::span<const T> values) {
  return std::make_shared<const wb::cuda::DeviceBuffer<T>>(values);
}
