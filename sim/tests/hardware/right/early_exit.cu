// Threads past the end leave before the barrier: whole warps, and part of one.
#include "../fixture.cuh"

__global__ void reverse_each_block(int* values, int size) {
  __shared__ int tile[128];
  int first = blockIdx.x * blockDim.x;
  if (first + threadIdx.x >= size) return;
  tile[threadIdx.x] = values[first + threadIdx.x];
  __syncthreads();
  int count = min(size - first, 128);
  values[first + threadIdx.x] = tile[count - 1 - threadIdx.x];
}

int main() {
  DeviceArray<int> values(scrambled<int>(128 + 45));
  reverse_each_block<<<2, 128>>>(values.data, values.size);
  print("reversed", values);
}
