// The buffer is freed before the launch.
#include "../fixture.cuh"

__global__ void fill(int* values) {
  values[threadIdx.x] = 1;  // fault: use after free
}

int main() {
  DeviceArray<int> other(32);
  int* values;
  cudaMalloc(&values, 32 * sizeof(int));
  cudaFree(values);
  fill<<<1, 32>>>(values);
}
