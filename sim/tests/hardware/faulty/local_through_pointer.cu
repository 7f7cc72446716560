// A function that sees only a pointer reads past the end of its caller's array.
#include "../fixture.cuh"

__device__ __noinline__ int sum(const int* values, int last) {
  int total = 0;
  for (int k = 0; k <= last; ++k) total += values[k];  // fault: out of bounds
  return total;
}

__global__ void sum_own(int* out, int size) {
  int own[4] = {1, 2, 3, static_cast<int>(threadIdx.x)};
  out[threadIdx.x] = sum(own, size);
}

int main() {
  DeviceArray<int> out(8);
  sum_own<<<1, 8>>>(out.data, 4);
}
