// A block scan from shuffles, and a warp that shares memory properly with __syncwarp.
#include "../fixture.cuh"

__device__ int scan_warp(int value) {
  for (int step = 1; step < 32; step *= 2) {
    int below = __shfl_up_sync(0xffffffff, value, step);
    if (threadIdx.x % 32 >= step) value += below;
  }
  return value;
}

__global__ void scan_block(int* values) {
  __shared__ int totals[32];
  int warp = threadIdx.x / 32;
  int sum = scan_warp(values[threadIdx.x]);
  if (threadIdx.x % 32 == 31) totals[warp] = sum;
  __syncthreads();
  if (warp == 0) totals[threadIdx.x] = scan_warp(totals[threadIdx.x]);
  __syncthreads();
  values[threadIdx.x] = sum + (warp ? totals[warp - 1] : 0);
}

__global__ void sum_each_warp(const int* values, int* sums) {
  __shared__ int partial[128];
  int lane = threadIdx.x % 32;
  partial[threadIdx.x] = values[threadIdx.x];
  for (int step = 16; step > 0; step /= 2) {
    __syncwarp();
    if (lane < step) partial[threadIdx.x] += partial[threadIdx.x + step];
  }
  if (lane == 0) sums[threadIdx.x / 32] = partial[threadIdx.x];
}

int main() {
  DeviceArray<int> values(scrambled<int>(1024)), sums(4);
  sum_each_warp<<<1, 128>>>(values.data, sums.data);
  print("sums", sums);
  scan_block<<<1, 1024>>>(values.data);
  print("scan", values);
}
