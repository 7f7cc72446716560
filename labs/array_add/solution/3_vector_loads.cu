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
  //@@ begin
  const std::size_t first = (std::size_t{blockIdx.x} * blockDim.x + threadIdx.x) * vector_floats;
  if (first + vector_floats <= count) {
    auto* vector = reinterpret_cast<float4*>(array + first);
    const float4 old = *vector;
    *vector = make_float4(old.x + x, old.y + x, old.z + x, old.w + x);
  } else {
    for (std::size_t i = first; i < count; ++i) array[i] += x;
  }
  //@@ end
}

void launch(float* device_array, std::size_t count, float x) {
  //@@ Launch arradd. A block now covers four times as many elements.
  //@@ begin
  constexpr int block_floats = block_threads * vector_floats;
  arradd<<<(count + block_floats - 1) / block_floats, block_threads>>>(device_array, count, x);
  //@@ end
}

Times add(float* array, std::size_t count, float x) {
  return round_trip(array, count, x, launch);
}

}  // namespace

WB_STEP(ArrayAddStep{add});
