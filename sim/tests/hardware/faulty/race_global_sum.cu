// Blocks add to one total without an atomic.
#include "../fixture.cuh"

__global__ void sum(const int* in, int* total) {
  if (threadIdx.x == 0) *total += in[blockIdx.x];  // fault: race
}

int main() {
  DeviceArray<int> in(scrambled<int>(8)), total(1);
  sum<<<8, 32>>>(in.data, total.data);
}
