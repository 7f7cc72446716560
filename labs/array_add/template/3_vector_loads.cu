// Step 3: a thread takes four elements with one 16-byte load. Memory answers slowly, and only runs
// at full speed when enough bytes are on their way at once: now there are four times as many.
#include "array_add.hpp"

namespace {

constexpr int block_threads = 256;
constexpr int vector_floats = 4;

// `array` comes from cudaMalloc, so it is aligned as a float4 must be.
__global__ void arradd(float* array, std::size_t count, float x) {
  //@@ Load this thread's four elements as one float4, add x to each, and store them as one.
  //@@ The last thread may have fewer than four, and must take them one by one.
  WB_TODO();
}

void launch(float* device_array, std::size_t count, float x) {
  //@@ Launch arradd. A block now covers four times as many elements.
  WB_TODO();
}

Times add(float* array, std::size_t count, float x) {
  return round_trip(array, count, x, launch);
}

}  // namespace

WB_STEP(ArrayAddStep{add});
