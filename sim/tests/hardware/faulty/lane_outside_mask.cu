// Lane 16 calls __syncwarp with a mask that leaves it out.
#include "../fixture.cuh"

__global__ void meet(int* out) {
  unsigned mask = __ballot_sync(0xffffffff, threadIdx.x < 16);
  if (threadIdx.x <= 16) {
    out[threadIdx.x] = 1;
    __syncwarp(mask);  // fault: mask
  }
}

int main() {
  DeviceArray<int> out(32);
  meet<<<1, 32>>>(out.data);
}
