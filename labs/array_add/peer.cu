// CUB's transform, between plain copies of pageable memory.
#include <cub/device/device_transform.cuh>

#include "array_add.hpp"

namespace {

void launch(float* array, std::size_t count, float x) {
  const auto add_x = [x] __device__(float value) -> float { return value + x; };
  WB_CUDA_CHECK(cub::DeviceTransform::Transform(array, array, count, add_x));
}

Times add(float* array, std::size_t count, float x) {
  return round_trip(array, count, x, launch);
}

}  // namespace

WB_PEER("cub::DeviceTransform, pageable", ArrayAddStep{add});
