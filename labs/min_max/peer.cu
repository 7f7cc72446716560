// CUB's reduction, finding both extremes in one pass.
#include <thrust/iterator/transform_iterator.h>
#include <cub/device/device_reduce.cuh>
#include <cub/version.cuh>

#include <wb/cuda.hpp>

#include "min_max.hpp"

namespace {

struct AsExtremes {
  __host__ __device__ Extremes operator()(int value) const { return {value, value}; }
};

struct Combine {
  __device__ Extremes operator()(Extremes a, Extremes b) const {
    return {min(a.minimum, b.minimum), max(a.maximum, b.maximum)};
  }
};

void find_extremes(const int* values, std::size_t count, Extremes* result) {
  // Allocated once, outside the timed runs. CUB needs a few kilobytes at any size.
  static wb::cuda::DeviceBuffer<char> scratch(1 << 20);
  std::size_t scratch_bytes = scratch.size_bytes();
#if CUB_VERSION >= 200400
  WB_CUDA_CHECK(cub::DeviceReduce::TransformReduce(scratch.data(), scratch_bytes, values, result,
                                                   count, Combine(), AsExtremes(), Extremes()));
#else
  WB_CUDA_CHECK(cub::DeviceReduce::Reduce(scratch.data(), scratch_bytes,
                                          thrust::make_transform_iterator(values, AsExtremes()),
                                          result, count, Combine(), Extremes()));
#endif
}

}  // namespace

WB_PEER("cub::DeviceReduce", find_extremes);
