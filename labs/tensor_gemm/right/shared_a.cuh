// What two answers to step 13 share: a cluster for each pair of tiles, whose blocks take turns to
// fetch A for both. Pair gives the size of both tiles together.
#pragma once

#include "10_specialised_warps.cuh"

using Plan = GroupPlan<2, 128>;

struct RingSharingA : Ring<Plan> {
  __device__ void fill(int stage, const Factors& factors, Corner block, int turn) {
    const int first = turn * Plan::depth;
    full[stage].arrive_and_announce(sizeof stages[stage]);
    if (turn % 2 == blockIdx.x % 2) {
      start_panel_in_all(2, &stages[stage].a, factors.a, {block.row, first}, full[stage]);
    }
    for (int panel = 0; panel < Plan::panels_of_b; ++panel) {
      start_panel(&stages[stage].b[panel], factors.b,
                  {first, block.column + panel * Plan::panel_columns}, full[stage]);
    }
  }

  __device__ void release(int stage) {
    if (threadIdx.x % wb::warp_threads != 0) return;
    empty[stage].arrive_in(0);
    empty[stage].arrive_in(1);
  }
};

template <class Pair>
__global__ void __cluster_dims__(2, 1, 1) __launch_bounds__(all_threads<Plan>)
    in_pairs(const __grid_constant__ Factors factors, Matrix<float> c) {
  RingSharingA& ring = block_memory<RingSharingA>();
  Corner block = corner_of_tile<Pair>(c, blockIdx.x / 2);
  if (blockIdx.x % 2 == 1) {
    block = {block.row + Pair::rows - Plan::rows, block.column + Pair::columns - Plan::columns};
  }
  unsigned used = 0;
  ring.set_up(2);
  sync_cluster();
  if (threadIdx.x == consumer_threads<Plan>) {
    produce(ring, used, factors, block);
  } else if (threadIdx.x < consumer_threads<Plan>) {
    Sums<Plan, float> sums;
    consume(ring, used, factors.turns, sums);
    sums.store(c, own_rows_of<Plan>(block));
  }
  sync_cluster();
}

template <class Pair>
void multiply(Matrix<const Short> a, Matrix<const Short> b, Matrix<float> c) {
  require_hopper("TMA");
  launch_with<RingSharingA>(in_pairs<Pair>, 2 * count_blocks<Pair>(c), all_threads<Plan>,
                            factors_of<Plan>(a, b), c);
}
