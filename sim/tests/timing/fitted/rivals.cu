// Blocks that hold each other up: loops of atomicCAS, and sums that pass from block to block.
#include "../launches.cuh"

using Count = unsigned long long;

__device__ void swap_in(Count* word, Count more) {
  Count seen = *word, assumed;
  do {
    assumed = seen;
    seen = atomicCAS(word, assumed, assumed + more);
  } while (seen != assumed);
}

__global__ void one_swap_a_block(Count* total) {
  if (threadIdx.x == 0) swap_in(total, blockIdx.x + 1);
}

__global__ void swap_table(Count* totals, int words) {
  for (int i = threadIdx.x; i < words; i += blockDim.x) swap_in(totals + i, i + 1);
}

__global__ void swap_scattered(const int* keys, Count* totals) {
  swap_in(totals + keys[blockIdx.x * blockDim.x + threadIdx.x], 1);
}

__global__ void add_scattered(const int* keys, Count* totals) {
  atomicAdd(totals + keys[blockIdx.x * blockDim.x + threadIdx.x], 1);
}

__global__ void swap_in_shared(const int* keys, int n, Count* totals) {
  __shared__ Count counts[1024];
  for (int i = threadIdx.x; i < 1024; i += blockDim.x) counts[i] = 0;
  __syncthreads();
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
    swap_in(counts + keys[i], 1);
  __syncthreads();
  for (int i = threadIdx.x; i < 1024; i += blockDim.x) totals[blockIdx.x * 1024 + i] = counts[i];
}

// Each block adds a value to what the one before it has posted.
__global__ void pass_on(const int* values, unsigned* tickets, volatile Count* posted) {
  __shared__ unsigned tile, before;
  if (threadIdx.x == 0) tile = atomicAdd(tickets, 1);
  __syncthreads();
  const unsigned value = values[tile * blockDim.x + threadIdx.x];
  if (threadIdx.x == 0) {
    Count word = 1ULL << 32;
    if (tile > 0) {
      do word = posted[tile - 1];
      while (word == 0);
    }
    before = word;
    posted[tile] = word + value;
  }
  __syncthreads();
  if (before + value == ~0U) *tickets = 0;
}

void launch_all() {
  const int n = 1 << 20;
  Array<Count> totals(n);
  for (int blocks : {128, 1024, 8192}) {
    one_swap_a_block<<<blocks, 256>>>(totals);
    launched(blocks == 128    ? "128 swaps"
             : blocks == 1024 ? "1024 swaps"
                              : "8192 swaps",
             "one word");
  }
  swap_table<<<264, 256>>>(totals, 256);
  launched("264 tables of 256", "swaps");
  swap_table<<<1056, 256>>>(totals, 256);
  launched("1056 tables of 256", "swaps");
  swap_table<<<528, 256>>>(totals, 4096);
  launched("528 tables of 4096", "swaps");

  auto few = integers(n, 16), some = integers(n, 1024), many = integers(n, 1 << 16);
  swap_scattered<<<n / 1024, 256>>>(some, totals);
  launched("1024 counts", "swaps");
  add_scattered<<<n / 1024, 256>>>(some, totals);
  launched("1024 counts", "additions");
  swap_scattered<<<n / 256, 256>>>(many, totals);
  launched("65536 counts", "swaps");
  add_scattered<<<n / 256, 256>>>(many, totals);
  launched("65536 counts", "additions");
  swap_in_shared<<<264, 256>>>(some, n, totals);
  launched("1024 shared counts", "swaps");
  swap_in_shared<<<264, 256>>>(few, n, totals);
  launched("16 shared counts", "swaps");

  for (int blocks : {512, 4096}) {
    Array<unsigned> tickets(1);
    Array<Count> posted(blocks);
    pass_on<<<blocks, 256>>>(few, tickets, posted);
    launched(blocks == 512 ? "a chain of 512" : "a chain of 4096", "waits");
  }
}
