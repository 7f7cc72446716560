// An atomic adds to a total that was never set to zero.
#include "../fixture.cuh"

__global__ void count(int* total) {
  atomicAdd(total, 1);  // fault: uninitialised
}

int main() {
  int* total;
  cudaMalloc(&total, sizeof(int));
  count<<<1, 32>>>(total);
  cudaFree(total);
}
