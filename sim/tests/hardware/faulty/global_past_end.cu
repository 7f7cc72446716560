// The guard lets one thread too many through.
#include "../fixture.cuh"

__global__ void fill(int* values, int size) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i <= size) values[i] = i;  // fault: out of bounds
}

int main() {
  DeviceArray<int> values(100);
  fill<<<2, 64>>>(values.data, 100);
}
