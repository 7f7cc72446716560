// CUB's collectives for a warp, a block and the device, against the standard library's algorithms.
#include <algorithm>
#include <cassert>
#include <numeric>

#include <cub/block/block_load.cuh>
#include <cub/block/block_radix_sort.cuh>
#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>
#include <cub/block/block_store.cuh>
#include <cub/device/device_histogram.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/warp/warp_reduce.cuh>
#include <cub/warp/warp_scan.cuh>

#include "../fixture.cuh"

constexpr int threads = 128, items = 4, count = 30011;

__global__ void collectives(const int* values, int* scanned) {
  using Load = cub::BlockLoad<int, threads, items, cub::BLOCK_LOAD_WARP_TRANSPOSE>;
  using Sort = cub::BlockRadixSort<int, threads, items>;
  using Scan = cub::BlockScan<int, threads>;
  using Reduce = cub::BlockReduce<float, threads>;
  __shared__ union {
    Load::TempStorage load;
    Sort::TempStorage sort;
    Scan::TempStorage scan;
    Reduce::TempStorage reduce;
  } block;
  __shared__ cub::WarpReduce<int>::TempStorage warp_reduce[threads / 32];
  __shared__ cub::WarpScan<double>::TempStorage warp_scan[threads / 32];
  int mine[items];
  Load(block.load).Load(values, mine);
  __syncthreads();
  Sort(block.sort).Sort(mine);
  __syncthreads();
  const float total = Reduce(block.reduce).Sum(float(threadIdx.x));
  __syncthreads();
  Scan(block.scan).ExclusiveSum(mine, mine);
  cub::StoreDirectBlocked(threadIdx.x, scanned, mine);
  const int warp = threadIdx.x / 32, lane = threadIdx.x % 32;
  const int warp_total = cub::WarpReduce<int>(warp_reduce[warp]).Sum(lane);
  double running;
  cub::WarpScan<double>(warp_scan[warp]).InclusiveSum(lane, running);
  assert(running == lane * (lane + 1) / 2 && (lane != 0 || warp_total == 496));
  assert(threadIdx.x != 0 || total == threads * (threads - 1) / 2);
}

template <class Algorithm>
void with_storage(Algorithm algorithm) {
  size_t bytes = 0;
  void* storage = nullptr;
  algorithm(storage, bytes);
  cudaMalloc(&storage, bytes);
  assert(algorithm(storage, bytes) == cudaSuccess);
  cudaFree(storage);
}

int main() {
  const std::vector<int> host = scrambled<int>(count);
  DeviceArray<int> values(host), in_block(threads * items), results(count), total(1), bins(10);
  std::vector<int> expected(host.begin(), host.begin() + threads * items);
  collectives<<<1, threads>>>(values.data, in_block.data);
  std::sort(expected.begin(), expected.end());
  std::exclusive_scan(expected.begin(), expected.end(), expected.begin(), 0);
  assert(in_block.to_host() == expected);

  expected = host;
  std::partial_sum(host.begin(), host.end(), expected.begin());
  with_storage([&](void* storage, size_t& bytes) {
    return cub::DeviceReduce::Sum(storage, bytes, values.data, total.data, count);
  });
  assert(total.to_host()[0] == expected.back());
  with_storage([&](void* storage, size_t& bytes) {
    return cub::DeviceScan::InclusiveSum(storage, bytes, values.data, results.data, count);
  });
  assert(results.to_host() == expected);

  expected.assign(10, 0);
  for (int value : host) {
    if (value < 100) ++expected[value / 10];
  }
  with_storage([&](void* storage, size_t& bytes) {
    return cub::DeviceHistogram::HistogramEven(storage, bytes, values.data, bins.data, 11, 0, 100,
                                               count);
  });
  assert(bins.to_host() == expected);
}
