// The second barrier of a tiled loop is missing, so the next tile overwrites one still in use.
#include "../fixture.cuh"

__global__ void sum_tiles(const int* in, int tiles, int* out) {
  __shared__ int tile[64];
  int sum = 0;
  for (int t = 0; t < tiles; ++t) {
    tile[threadIdx.x] = in[t * 64 + threadIdx.x];  // fault: race
    __syncthreads();
    sum += tile[63 - threadIdx.x];  // fault: race
  }
  out[threadIdx.x] = sum;
}

int main() {
  DeviceArray<int> in(scrambled<int>(3 * 64)), out(64);
  sum_tiles<<<1, 64>>>(in.data, 3, out.data);
}
