// No barrier stands between filling a tile and reading it.
#include "../fixture.cuh"

__global__ void reverse(int* values) {
  __shared__ int tile[128];
  tile[threadIdx.x] = 0;
  __syncthreads();
  tile[threadIdx.x] = values[threadIdx.x];        // fault: race
  values[threadIdx.x] = tile[127 - threadIdx.x];  // fault: race
}

int main() {
  DeviceArray<int> values(scrambled<int>(128));
  reverse<<<1, 128>>>(values.data);
  cudaDeviceSynchronize();
}
