// Step 1: a first kernel. The loop over the elements disappears: each gets a thread of its own.
// Neighbouring threads touch neighbouring elements, so a warp's 32 loads travel as one request.
#include "array_add.hpp"

namespace {

constexpr int block_threads = 256;

__global__ void arradd(float* array, std::size_t count, float x) {
  //@@ Work out which element belongs to this thread, and add x to it if there is one.
  //@@ begin
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < count) array[i] += x;
  //@@ end
}

void launch(float* device_array, std::size_t count, float x) {
  //@@ Launch arradd with enough blocks of block_threads to cover the array.
  //@@ begin
  const unsigned blocks = (count + block_threads - 1) / block_threads;
  arradd<<<blocks, block_threads>>>(device_array, count, x);
  //@@ end
}

Times add(float* array, std::size_t count, float x) {
  return round_trip(array, count, x, launch);
}

}  // namespace

WB_STEP(ArrayAddStep{add});
