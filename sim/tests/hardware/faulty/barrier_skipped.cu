// Half of each warp goes round the barrier and carries on working.
#include "../fixture.cuh"

__global__ void skip(int* out) {
  __shared__ int tile[64];
  tile[threadIdx.x] = threadIdx.x;
  if (threadIdx.x % 2 == 0) __syncthreads();  // fault: divergent
  out[threadIdx.x] = tile[threadIdx.x];
}

int main() {
  DeviceArray<int> out(64);
  skip<<<1, 64>>>(out.data);
}
