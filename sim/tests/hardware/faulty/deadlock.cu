// One warp spins on a flag that the other sets only after a barrier.
// not recorded: it would hang a GPU
#include "../fixture.cuh"

__global__ void wait_for_each_other(int* flag) {
  if (threadIdx.x == 0) {
    while (atomicAdd(flag, 0) == 0) continue;  // fault: deadlock
  }
  __syncthreads();  // fault: deadlock
  if (threadIdx.x == 32) atomicExch(flag, 1);
}

int main() {
  DeviceArray<int> flag(1);
  wait_for_each_other<<<1, 64>>>(flag.data);
}
