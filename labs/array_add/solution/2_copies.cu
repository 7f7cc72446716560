// Step 2: the host's side. The GPU has its own memory, so the array must travel there and back.
// Calls return before the GPU has done the work, so only events in its queue can time the parts.
#include <initializer_list>

#include "array_add.hpp"

namespace {

constexpr int block_threads = 256;

__global__ void arradd(float* array, std::size_t count, float x) {
  //@@ Your kernel from step 1.
  //@@ begin
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < count) array[i] += x;
  //@@ end
}

Times add(float* array, std::size_t count, float x) {
  const std::size_t bytes = count * sizeof(float);
  float* device_array = nullptr;
  cudaEvent_t start, uploaded, computed, downloaded;
  Times times;

  //@@ Allocate device_array and create the four events. Wrap every call in WB_CUDA_CHECK.
  //@@ begin
  WB_CUDA_CHECK(cudaMalloc(&device_array, bytes));
  for (cudaEvent_t* event : {&start, &uploaded, &computed, &downloaded}) {
    WB_CUDA_CHECK(cudaEventCreate(event));
  }
  //@@ end

  //@@ Copy the array to the device, launch arradd, and copy the array back. Record an event
  //@@ before, between and after them.
  //@@ begin
  WB_CUDA_CHECK(cudaEventRecord(start));
  WB_CUDA_CHECK(cudaMemcpy(device_array, array, bytes, cudaMemcpyHostToDevice));
  WB_CUDA_CHECK(cudaEventRecord(uploaded));
  arradd<<<(count + block_threads - 1) / block_threads, block_threads>>>(device_array, count, x);
  WB_CUDA_CHECK(cudaGetLastError());
  WB_CUDA_CHECK(cudaEventRecord(computed));
  WB_CUDA_CHECK(cudaMemcpy(array, device_array, bytes, cudaMemcpyDeviceToHost));
  WB_CUDA_CHECK(cudaEventRecord(downloaded));
  //@@ end

  //@@ Wait for the last event, then fill in `times`.
  //@@ begin
  WB_CUDA_CHECK(cudaEventSynchronize(downloaded));
  WB_CUDA_CHECK(cudaEventElapsedTime(&times.to_device, start, uploaded));
  WB_CUDA_CHECK(cudaEventElapsedTime(&times.kernel, uploaded, computed));
  WB_CUDA_CHECK(cudaEventElapsedTime(&times.to_host, computed, downloaded));
  //@@ end

  //@@ Give back the events and the memory.
  //@@ begin
  for (cudaEvent_t event : {start, uploaded, computed, downloaded}) {
    WB_CUDA_CHECK(cudaEventDestroy(event));
  }
  WB_CUDA_CHECK(cudaFree(device_array));
  //@@ end
  return times;
}

}  // namespace

WB_STEP(ArrayAddStep{add});
