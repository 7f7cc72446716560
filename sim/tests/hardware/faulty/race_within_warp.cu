// Lanes of one warp swap values with no __syncwarp.
#include "../fixture.cuh"

__global__ void swap_pairs(int* values) {
  __shared__ int tile[32];
  tile[threadIdx.x] = 0;
  __syncwarp();
  tile[threadIdx.x] = values[threadIdx.x];      // fault: race
  values[threadIdx.x] = tile[threadIdx.x ^ 1];  // fault: race
}

int main() {
  DeviceArray<int> values(scrambled<int>(32));
  swap_pairs<<<1, 32>>>(values.data);
  cudaDeviceSynchronize();
}
