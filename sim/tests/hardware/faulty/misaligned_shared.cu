// Doubles are carved out of shared memory after an odd number of ints.
#include "../fixture.cuh"

__global__ void carve(int count) {
  extern __shared__ int pool[];
  double* sums = reinterpret_cast<double*>(pool + count);
  sums[threadIdx.x] = threadIdx.x;  // fault: misaligned
}

int main() {
  carve<<<1, 8, 128>>>(3);
  cudaDeviceSynchronize();
}
