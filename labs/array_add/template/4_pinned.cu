// Step 4: the copies take a hundred times as long as the kernel, so turn to them. The GPU can only
// fetch from pages that cannot move; from any others, the driver first makes a copy of its own.
#include "array_add.hpp"

namespace {

constexpr int block_threads = 256;

float* allocate_pinned(std::size_t count) {
  //@@ Return page-locked host memory for `count` floats.
  WB_TODO();
}

void release_pinned(float* array) {
  //@@ Give it back. Neither delete nor cudaFree is the right call.
  WB_TODO();
}

__global__ void arradd(float* array, std::size_t count, float x) {
  //@@ Either of your kernels.
  WB_TODO();
}

Times add(float* array, std::size_t count, float x) {
  return round_trip(array, count, x, [](float* device_array, std::size_t count, float x) {
    //@@ Its launch.
    WB_TODO();
  });
}

}  // namespace

WB_STEP(ArrayAddStep{add, allocate_pinned, release_pinned});
