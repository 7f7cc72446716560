// The host reads managed memory straight after the launch that writes it.
#include "../fixture.cuh"

__global__ void answer(int* result) {
  *result = 42;
}

int main() {
  int* result;
  cudaMallocManaged(&result, sizeof(int));
  *result = 0;
  answer<<<1, 1>>>(result);
  [[maybe_unused]] volatile int seen = *result;  // fault: not waited for
  cudaFree(result);
}
