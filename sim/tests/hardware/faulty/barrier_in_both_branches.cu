// Two warps wait at different barriers.
#include "../fixture.cuh"

__global__ void split(int* out) {
  if (threadIdx.x < 32) {
    out[threadIdx.x] = 1;
    __syncthreads();  // fault: divergent
  } else {
    __syncthreads();  // fault: divergent
    atomicAdd(&out[threadIdx.x], 2);
  }
}

int main() {
  DeviceArray<int> out(64);
  split<<<1, 64>>>(out.data);
}
