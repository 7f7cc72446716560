// cudaMemset is given a count of elements where it wants bytes.
#include "../fixture.cuh"

__global__ void increment(int* values) {
  values[threadIdx.x] += 1;  // fault: uninitialised
}

int main() {
  int* values;
  cudaMalloc(&values, 64 * sizeof(int));
  cudaMemset(values, 0, 64);
  increment<<<1, 64>>>(values);
  cudaFree(values);
}
