// Double buffering with asynchronous copies, and a copy that ends in zeros.
#include <cuda_pipeline.h>

#include "../fixture.cuh"

constexpr int threads = 64;

__global__ void sum_tiles(const int4* in, int tiles, int* out) {
  __shared__ int4 stages[2][threads];
  __pipeline_memcpy_async(&stages[0][threadIdx.x], &in[threadIdx.x], sizeof(int4));
  __pipeline_commit();
  int sum = 0;
  for (int tile = 0; tile < tiles; ++tile) {
    if (tile + 1 < tiles)
      __pipeline_memcpy_async(&stages[(tile + 1) % 2][threadIdx.x],
                              &in[(tile + 1) * threads + threadIdx.x], sizeof(int4));
    __pipeline_commit();
    __pipeline_wait_prior(1);
    __syncthreads();
    int4 value = stages[tile % 2][threads - 1 - threadIdx.x];
    sum += (tile + 1) * (value.x + value.w);
    __syncthreads();
  }
  out[threadIdx.x] = sum;
}

__global__ void zero_fill(const int2* in, int* out) {
  __shared__ int2 pairs[threads];
  __pipeline_memcpy_async(&pairs[threadIdx.x], &in[threadIdx.x], 8, 4);
  __pipeline_commit();
  __pipeline_wait_prior(0);
  out[threadIdx.x] = pairs[threadIdx.x].x + 1000 * pairs[threadIdx.x].y;
}

int main() {
  DeviceArray<int> in(scrambled<int>(5 * 4 * threads)), out(threads);
  sum_tiles<<<1, threads>>>(reinterpret_cast<int4*>(in.data), 5, out.data);
  print("sums", out);
  zero_fill<<<1, threads>>>(reinterpret_cast<int2*>(in.data), out.data);
  print("zero fill", out);
}
