// Every thread writes its own number to one shared word.
#include "../fixture.cuh"

__global__ void elect(int* out) {
  __shared__ int winner;
  winner = threadIdx.x;  // fault: race
  __syncthreads();
  out[threadIdx.x] = winner;
}

int main() {
  DeviceArray<int> out(64);
  elect<<<1, 64>>>(out.data);
  cudaDeviceSynchronize();
}
