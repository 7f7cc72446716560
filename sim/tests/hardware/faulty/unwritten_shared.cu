// Only threads with an element fill the tile, but all of it is summed.
#include "../fixture.cuh"

__global__ void sum(const int* in, int size, int* out) {
  __shared__ int tile[64];
  if (threadIdx.x < size) tile[threadIdx.x] = in[threadIdx.x];
  __syncthreads();
  if (threadIdx.x != 0) return;
  for (int i = 0; i < 64; ++i) *out += tile[i];  // fault: uninitialised
}

int main() {
  DeviceArray<int> in(63), out(1);
  sum<<<1, 64>>>(in.data, 63, out.data);
}
