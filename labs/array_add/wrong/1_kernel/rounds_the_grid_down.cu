// The last, partial block is never launched.
#include "array_add.hpp"

static __global__ void arradd(float* array, std::size_t count, float x) {
  if (const unsigned i = blockIdx.x * 256 + threadIdx.x; i < count) array[i] += x;
}

static void launch(float* array, std::size_t count, float x) {
  arradd < <<count<256 ? 1 : count / 256, 256>>>(array, count, x);
}

WB_STEP(ArrayAddStep{[](float* a, std::size_t n, float x) { return round_trip(a, n, x, launch); }});
