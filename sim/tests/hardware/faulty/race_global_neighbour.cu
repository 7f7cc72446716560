// __syncthreads does not wait for other blocks.
#include "../fixture.cuh"

__global__ void rotate(int* staged, int* out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  staged[i] = i + 1;  // fault: race
  __syncthreads();
  out[i] = staged[(i + 1) % 128];  // fault: race
}

int main() {
  DeviceArray<int> staged(128), out(128);
  rotate<<<4, 32>>>(staged.data, out.data);
}
