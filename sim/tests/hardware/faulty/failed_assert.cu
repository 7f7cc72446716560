// An assert fails in one thread. Its error is sticky: no later call clears it.
#include <cassert>

#include "../fixture.cuh"

__global__ void check(int size) {
  assert(threadIdx.x < size);  // fault: assert
}

int main() {
  check<<<1, 32>>>(31);
  SHOW("%s", cudaGetErrorName(cudaDeviceSynchronize()));
  SHOW("%s", cudaGetErrorString(cudaGetLastError()));
  SHOW("%d", cudaDeviceSynchronize());
  void* pointer;
  SHOW("%d", cudaMalloc(&pointer, 4));
}
