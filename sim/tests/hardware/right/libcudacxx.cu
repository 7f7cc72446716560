// libcu++'s atomics, barriers and pipelines.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

#include <cassert>
#include <cuda/atomic>
#include <cuda/barrier>
#include <cuda/pipeline>

#include "../fixture.cuh"

namespace cg = cooperative_groups;

constexpr int threads = 64, batches = 4;

// The last block to arrive adds up what the others published.
__global__ void atomics(int* partial, int* counters) {
  using Counter = cuda::atomic_ref<int, cuda::thread_scope_device>;
  auto warp = cg::tiled_partition<32>(cg::this_thread_block());
  Counter(counters[0]).fetch_max(threadIdx.x * blockIdx.x, cuda::memory_order_relaxed);
  const Counter total(counters[1]), reserved(counters[2]);
  cg::reduce_update_async(warp, total, int(threadIdx.x), cg::plus<int>());
  cg::exclusive_scan_update(warp, reserved, 2);
  if (threadIdx.x != 0) return;
  partial[blockIdx.x] = blockIdx.x + 1;
  if (Counter(counters[3]).fetch_add(1, cuda::memory_order_acq_rel) == gridDim.x - 1) {
    for (int block = 0; block < gridDim.x; ++block) counters[4] += partial[block];
  }
}

__global__ void barriers(const int* values) {
#pragma nv_diag_suppress static_var_with_dynamic_init
  __shared__ cuda::barrier<cuda::thread_scope_block> barrier;
  __shared__ int tile[threads];
  auto block = cg::this_thread_block();
  if (threadIdx.x == 0) init(&barrier, threads);
  block.sync();
  cuda::memcpy_async(block, tile, values, sizeof tile, barrier);
  barrier.arrive_and_wait();
  const int opposite = tile[threads - 1 - threadIdx.x];
  auto token = barrier.arrive();
  barrier.wait(std::move(token));
  tile[threadIdx.x] = opposite * 2;
  barrier.arrive_and_wait();
  assert(tile[threads - 1 - threadIdx.x] == 2 * values[threadIdx.x]);
}

__global__ void block_pipeline(const int* values) {
  __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 2> state;
  __shared__ int stages[2][threads];
  auto block = cg::this_thread_block();
  auto pipeline = cuda::make_pipeline(block, &state);
  for (int batch = 0, fetched = 0; batch < batches; ++batch) {
    for (; fetched < batches && fetched < batch + 2; ++fetched) {
      pipeline.producer_acquire();
      cuda::memcpy_async(block, stages[fetched % 2], values + fetched * threads, sizeof stages[0],
                         pipeline);
      pipeline.producer_commit();
    }
    pipeline.consumer_wait();
    assert(stages[batch % 2][threadIdx.x ^ 37] == values[batch * threads + (threadIdx.x ^ 37)]);
    pipeline.consumer_release();
  }
}

__global__ void thread_pipeline(const int* values) {
  __shared__ __align__(16) int stage[threads][4];
  auto pipeline = cuda::make_pipeline();
  pipeline.producer_acquire();
  cuda::memcpy_async(stage[threadIdx.x], values + 4 * threadIdx.x, cuda::aligned_size_t<16>(16),
                     pipeline);
  pipeline.producer_commit();
  cuda::pipeline_consumer_wait_prior<0>(pipeline);
  assert(stage[threadIdx.x][3] == values[4 * threadIdx.x + 3]);
  pipeline.consumer_release();
}

int main() {
  DeviceArray<int> values(scrambled<int>(threads * batches)), partial(6), counters(5);
  atomics<<<6, threads>>>(partial.data, counters.data);
  assert(counters.to_host() == (std::vector<int>{63 * 5, 6 * 63 * 32, 6 * 64 * 2, 6, 21}));
  for (auto kernel : {barriers, block_pipeline, thread_pipeline})
    kernel<<<1, threads>>>(values.data);
  return cudaDeviceSynchronize();
}
