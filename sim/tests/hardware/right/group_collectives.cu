// Cooperative groups' tiles of several warps, scans, partitions and copies, against plain loops.
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

#include <cassert>

#include "../fixture.cuh"

namespace cg = cooperative_groups;

constexpr int threads = 256;

struct Tally {
  float sum;
  int count;
};

template <class Group>
__device__ int from_next_thread(const Group& group, int* slots, int value) {
  slots[group.thread_rank()] = value;
  group.sync();
  value = slots[(group.thread_rank() + 1) % group.size()];
  group.sync();
  return value;
}

template <unsigned Size>
__global__ void tiles(const int* values) {
  __shared__ int slots[threads];
  const auto tile = cg::tiled_partition<Size>(cg::this_thread_block());
  const int rank = threadIdx.x % Size, first = threadIdx.x - rank, value = values[threadIdx.x];
  int total = 0, least = value, before = 0, greatest_before = 0;
  for (int i = 0; i < Size; ++i) {
    total += values[first + i];
    least = min(least, values[first + i]);
    if (i < rank) before = total, greatest_before = max(greatest_before, values[first + i]);
  }
  assert(tile.meta_group_rank() == first / Size && tile.meta_group_size() == threads / Size);
  assert(cg::tiled_partition<4>(tile).meta_group_rank() == rank / 4);
  assert(cg::reduce(tile, value, cg::less<int>()) == least);
  const auto add = [](Tally a, Tally b) { return Tally{a.sum + b.sum, a.count + b.count}; };
  const Tally tally = cg::reduce(tile, Tally{float(value), 1}, add);
  assert(tally.sum == total && tally.count == Size);
  assert(cg::inclusive_scan(tile, value) == before + value);
  assert(cg::exclusive_scan(tile, value, cg::greater<int>()) == greatest_before);
  assert(tile.shfl(value, Size - 3) == values[first + Size - 3]);
  assert(tile.any(threadIdx.x == 5) == (first == 0));
  assert(tile.all(threadIdx.x != 5) == (first != 0));
  assert(cg::invoke_one_broadcast(tile, [&] { return first; }) == first);

  // Tiles that meet a different number of times must not wait for one another.
  const int turns = first / Size % 3 + 1;
  int passed = value;
  for (int turn = 0; turn < turns; ++turn) passed = from_next_thread(tile, slots + first, passed);
  assert(passed == values[first + (rank + turns) % Size]);
}

__global__ void partitions(const int* values) {
  __shared__ int slots[threads];
  const auto warp = cg::tiled_partition<32>(cg::this_thread_block());
  const int lane = threadIdx.x % 32, value = values[threadIdx.x];
  const int* in_warp = values + threadIdx.x - lane;
  int alike = 0, rank = 0, total = 0, before = 0, odd_ranks = 0, on_this_side = 0;
  for (int i = 0; i < 32; ++i) {
    on_this_side += (in_warp[i] < 40) == (value < 40);
    if (in_warp[i] % 5 != value % 5) continue;
    if (i == lane) rank = alike, before = total;
    odd_ranks |= in_warp[i] % 2 << alike++;
    total += in_warp[i];
  }
  const auto same = cg::labeled_partition(warp, value % 5);
  assert(same.thread_rank() == rank && same.size() == alike && same.meta_group_size() == 5);
  assert(cg::reduce(same, float(value), cg::plus<float>()) == total);
  assert(cg::exclusive_scan(same, value) == before);
  assert(same.ballot(value % 2) == odd_ranks);
  const auto side = cg::binary_partition(warp, value < 40);
  assert(side.size() == on_this_side && side.meta_group_rank() == (value < 40));
  assert(cg::tiled_partition(side, 4).shfl(side.thread_rank(), 0) == side.thread_rank() / 4 * 4);
  assert(cg::tiled_partition<8>(warp).shfl_xor(value, 5) == in_warp[lane ^ 5]);
  const cg::thread_group eight = cg::tiled_partition(cg::this_thread_block(), 8);
  assert(from_next_thread(eight, slots + threadIdx.x / 8 * 8, lane) ==
         lane / 8 * 8 + (lane + 1) % 8);
}

__global__ void copies(const int* values) {
  __shared__ __align__(16) int stages[2][128];
  __shared__ char bytes[7];
  const auto block = cg::this_thread_block();
  const char* odd_address = reinterpret_cast<const char*>(values) + 1;
  cg::memcpy_async(block, stages[0], values, sizeof stages[0]);
  cg::memcpy_async(block, stages[1], 128, values + 129, 127);
  cg::wait_prior<1>(block);
  assert(stages[0][threadIdx.x / 2] == values[threadIdx.x / 2]);
  cg::memcpy_async(block, bytes, odd_address, sizeof bytes);
  cg::wait(block);
  assert(stages[1][threadIdx.x % 127] == values[129 + threadIdx.x % 127]);
  assert(bytes[threadIdx.x % 7] == odd_address[threadIdx.x % 7]);
}

int main() {
  DeviceArray<int> values(scrambled<int>(threads));
  for (auto kernel : {tiles<16>, tiles<128>, partitions, copies})
    kernel<<<1, threads>>>(values.data);
  return cudaDeviceSynchronize();
}
