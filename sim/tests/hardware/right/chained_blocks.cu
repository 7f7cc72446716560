// Each block spins until an earlier one has published its running total; then a lock.
#include "../fixture.cuh"

__global__ void chain(const int* in, int* totals, int* ready, int* tickets) {
  __shared__ int turn, sum;
  if (threadIdx.x == 0) {
    turn = atomicAdd(tickets, 1);
    sum = 0;
  }
  __syncthreads();
  atomicAdd(&sum, in[turn * blockDim.x + threadIdx.x]);
  __syncthreads();
  if (threadIdx.x != 0) return;
  if (turn > 0) {
    while (atomicAdd(&ready[turn - 1], 0) == 0) {
    }
    __threadfence();
    sum += totals[turn - 1];
  }
  totals[turn] = sum;
  __threadfence();
  atomicExch(&ready[turn], 1);
}

__global__ void volatile_chain(volatile int* totals, volatile int* ready) {
  if (blockIdx.x > 0) {
    while (ready[blockIdx.x - 1] == 0) {
    }
    __threadfence();
    totals[blockIdx.x] = totals[blockIdx.x - 1] + blockIdx.x;
  }
  __threadfence();
  ready[blockIdx.x] = 1;
}

__global__ void count_under_lock(int* lock, int* count) {
  while (atomicCAS(lock, 0, 1) != 0) {
  }
  __threadfence();
  *count += blockIdx.x;
  __threadfence();
  atomicExch(lock, 0);
}

int main() {
  DeviceArray<int> in(scrambled<int>(12 * 64)), totals(12), ready(12), tickets(1), lock(1),
      count(1);
  chain<<<12, 64>>>(in.data, totals.data, ready.data, tickets.data);
  print("atomic flags", totals);
  cudaMemset(ready.data, 0, 12 * sizeof(int));
  volatile_chain<<<12, 1>>>(totals.data, ready.data);
  print("volatile flags", totals);
  count_under_lock<<<12, 1>>>(lock.data, count.data);
  print("lock", count);
}
