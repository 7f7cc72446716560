// Each thread updates its own word, which the checks pass quickly. One then reads another's.
// not recorded: what a GPU prints is left to chance
#include "../fixture.cuh"

__global__ void double_and_peek(int* values, int* seen) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  values[i] *= 2;                     // fault: race in global memory
  if (i == 700) *seen = values[650];  // fault: race in global memory
}

int main() {
  DeviceArray<int> values(scrambled<int>(1024)), seen(1);
  double_and_peek<<<4, 256>>>(values.data, seen.data);
  cudaDeviceSynchronize();
}
