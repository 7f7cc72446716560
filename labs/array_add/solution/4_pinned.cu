// Step 4: the copies take a hundred times as long as the kernel, so turn to them. The GPU can only
// fetch from pages that cannot move; from any others, the driver first makes a copy of its own.
#include "array_add.hpp"

namespace {

constexpr int block_threads = 256;

float* allocate_pinned(std::size_t count) {
  //@@ Return page-locked host memory for `count` floats.
  //@@ begin
  float* array = nullptr;
  WB_CUDA_CHECK(cudaMallocHost(&array, count * sizeof(float)));
  return array;
  //@@ end
}

void release_pinned(float* array) {
  //@@ Give it back. Neither delete nor cudaFree is the right call.
  //@@ begin
  cudaFreeHost(array);
  //@@ end
}

__global__ void arradd(float* array, std::size_t count, float x) {
  //@@ Either of your kernels.
  //@@ begin
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < count) array[i] += x;
  //@@ end
}

Times add(float* array, std::size_t count, float x) {
  return round_trip(array, count, x, [](float* device_array, std::size_t count, float x) {
    //@@ Its launch.
    //@@ begin
    arradd<<<(count + block_threads - 1) / block_threads, block_threads>>>(device_array, count, x);
    //@@ end
  });
}

}  // namespace

WB_STEP(ArrayAddStep{add, allocate_pinned, release_pinned});
