// The count is read while other warps may still be adding to it.
#include "../fixture.cuh"

__global__ void count(int* out) {
  __shared__ int total;
  if (threadIdx.x == 0) total = 0;
  __syncthreads();
  atomicAdd(&total, 1);                // fault: race
  if (threadIdx.x == 0) *out = total;  // fault: race
}

int main() {
  DeviceArray<int> out(1);
  count<<<1, 128>>>(out.data);
  cudaDeviceSynchronize();
}
