// Habits that look like faults and are none: values that are unset but never used, lanes that are
// absent but never counted, and a count that starts after a barrier.
#include "../fixture.cuh"

constexpr unsigned all_lanes = 0xffffffff;

__global__ void broadcast_ticket(int* tickets, int* out) {
  int ticket;
  if (threadIdx.x % 32 == 0) ticket = atomicAdd(tickets, 1);
  out[threadIdx.x] = __shfl_sync(all_lanes, ticket, 0) >= 0;
}

__global__ void sum_twenty(int* out) {
  int sum = 1;
  for (int offset = 16; offset > 0; offset /= 2) {
    const int other = __shfl_down_sync(all_lanes, sum, offset);
    if (threadIdx.x + offset < blockDim.x) sum += other;
  }
  if (threadIdx.x == 0) *out = sum;
}

__global__ void stage_valid_part(const int* in, int* out, int size) {
  __shared__ int tile[64];
  int own[2];
  int value;
  if (threadIdx.x < size) own[threadIdx.x % 2] = value = in[threadIdx.x];
  tile[threadIdx.x] = value;
  __syncthreads();
  if (threadIdx.x < size) out[threadIdx.x] = tile[size - 1 - threadIdx.x] + own[threadIdx.x % 2];
}

__global__ void count_per_block(int* totals) {
  if (threadIdx.x == 0) totals[blockIdx.x] = 0;
  __syncthreads();
  atomicAdd(&totals[blockIdx.x], 1);
}

int main() {
  DeviceArray<int> tickets(1), out(64), ones(std::vector<int>(64, 1));
  broadcast_ticket<<<1, 64>>>(tickets.data, out.data);
  int wrong = out.to_host()[63] != 1;
  sum_twenty<<<1, 20>>>(out.data);
  wrong += out.to_host()[0] != 20;
  stage_valid_part<<<1, 64>>>(ones.data, out.data, 40);
  wrong += out.to_host()[39] != 2;
  count_per_block<<<8, 96>>>(out.data);
  return wrong + (out.to_host()[7] != 96);
}
