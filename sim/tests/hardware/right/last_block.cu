// Blocks hand their sums to whichever finishes last, with a fence and an atomic.
#include "../fixture.cuh"

__device__ unsigned finished;

__device__ int block_sum(int value) {
  __shared__ int partial[64];
  partial[threadIdx.x] = value;
  for (int step = 32; step > 0; step /= 2) {
    __syncthreads();
    if (threadIdx.x < step) partial[threadIdx.x] += partial[threadIdx.x + step];
  }
  return threadIdx.x == 0 ? partial[0] : 0;
}

__global__ void sum(const int* in, int* sums) {
  __shared__ bool is_last;
  int total = block_sum(in[blockIdx.x * 64 + threadIdx.x]);
  if (threadIdx.x == 0) {
    sums[blockIdx.x] = total;
    __threadfence();
    is_last = atomicInc(&finished, gridDim.x - 1) == gridDim.x - 1;
  }
  __syncthreads();
  if (!is_last) return;
  total = block_sum(threadIdx.x < gridDim.x ? sums[threadIdx.x] : 0);
  if (threadIdx.x == 0) sums[0] = total;
}

int main() {
  DeviceArray<int> in(scrambled<int>(20 * 64)), sums(20);
  for (int blocks : {20, 7}) {
    sum<<<blocks, 64>>>(in.data, sums.data);
    print("sums", sums);
  }
}
