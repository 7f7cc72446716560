// Only a quarter of the array comes back.
#include "array_add.hpp"

static __global__ void arradd(float* array, std::size_t count, float x) {
  for (std::size_t i = threadIdx.x; i < count; i += blockDim.x) array[i] += x;
}

WB_STEP(ArrayAddStep{[](float* array, std::size_t count, float x) {
  float* copy = nullptr;
  cudaMalloc(&copy, count * sizeof(float));
  cudaMemcpy(copy, array, count * sizeof(float), cudaMemcpyHostToDevice);
  arradd<<<1, 256>>>(copy, count, x);
  cudaMemcpy(array, copy, count, cudaMemcpyDeviceToHost);
  cudaFree(copy);
  return Times{1, 1, 1};
}});
