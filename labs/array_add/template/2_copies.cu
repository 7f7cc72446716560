// Step 2: the host's side. The GPU has its own memory, so the array must travel there and back.
// Calls return before the GPU has done the work, so only events in its queue can time the parts.
#include <initializer_list>

#include "array_add.hpp"

namespace {

constexpr int block_threads = 256;

__global__ void arradd(float* array, std::size_t count, float x) {
  //@@ Your kernel from step 1.
  WB_TODO();
}

Times add(float* array, std::size_t count, float x) {
  const std::size_t bytes = count * sizeof(float);
  float* device_array = nullptr;
  cudaEvent_t start, uploaded, computed, downloaded;
  Times times;

  //@@ Allocate device_array and create the four events. Wrap every call in WB_CUDA_CHECK.
  WB_TODO();

  //@@ Copy the array to the device, launch arradd, and copy the array back. Record an event
  //@@ before, between and after them.
  WB_TODO();

  //@@ Wait for the last event, then fill in `times`.
  WB_TODO();

  //@@ Give back the events and the memory.
  WB_TODO();
  return times;
}

}  // namespace

WB_STEP(ArrayAddStep{add});
