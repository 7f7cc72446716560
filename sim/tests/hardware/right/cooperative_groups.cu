// A block, its tiles, and a barrier across the grid.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>

#include "../fixture.cuh"

namespace cg = cooperative_groups;

__global__ void tiles(int* sums, int* places, int* votes) {
  __shared__ int values[64];
  cg::thread_block block = cg::this_thread_block();
  cg::thread_block_tile<8> tile = cg::tiled_partition<8>(block);
  auto warp = cg::tiled_partition<32>(block);
  int rank = block.thread_rank();
  values[rank] = rank;
  block.sync();
  int sum = values[block.size() - 1 - rank];
  for (int step = tile.size() / 2; step > 0; step /= 2) sum += tile.shfl_down(sum, step);
  tile.sync();
  sums[rank] = tile.shfl(sum, 0) + 1000 * cg::reduce(warp, rank, cg::greater<int>());
  places[rank] = 100 * tile.meta_group_size() + 10 * tile.meta_group_rank() + tile.thread_rank();
  votes[rank] = tile.ballot(rank % 3 == 0) + 1000 * tile.any(rank == 9) +
                10000 * cg::reduce(tile, 1, cg::plus<int>());
}

__global__ void rotate(int* values, int rounds) {
  cg::grid_group grid = cg::this_grid();
  for (int round = 0; round < rounds; ++round) {
    int next = values[(grid.thread_rank() + 17) % grid.size()];
    grid.sync();
    values[grid.thread_rank()] = next + 1;
    grid.sync();
  }
}

int main() {
  DeviceArray<int> sums(64), places(64), votes(64), values(scrambled<int>(64));
  tiles<<<1, dim3(16, 4)>>>(sums.data, places.data, votes.data);
  print("sums", sums);
  print("places", places);
  print("votes", votes);
  int rounds = 3;
  void* arguments[] = {&values.data, &rounds};
  SHOW("%d", cudaLaunchCooperativeKernel((void*)rotate, dim3(4), dim3(16), arguments));
  print("rotated", values);
}
