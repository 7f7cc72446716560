// What two answers to step 10 share: two stages and no Ring. Each consumer thread arrives for
// itself, as soon as a turn's products are done. `rows_of` says where a warp's sums go.
#pragma once

#include "09_tma.cuh"

using Plan = GroupPlan<2, 128>;
constexpr int consumers = 2 * group_threads;

struct Memory {
  Plan::Stage stages[2];
  Barrier full[2];
  Barrier empty[2];
};

template <class RowsOf>
__global__ void __launch_bounds__(consumers + wb::warp_threads)
    in_roles(const __grid_constant__ Factors factors, Matrix<float> c, RowsOf rows_of) {
  Memory& memory = block_memory<Memory>();
  const Corner block = corner_of_block<Plan>(c);
  if (threadIdx.x < 2) {
    memory.full[threadIdx.x].set_up(1);
    memory.empty[threadIdx.x].set_up(consumers);
    publish_barriers();
  }
  __syncthreads();
  if (threadIdx.x >= consumers) {
    for (int turn = 0; turn < factors.turns && threadIdx.x == consumers; ++turn) {
      if (turn >= 2) memory.empty[turn % 2].wait_for_end_of(turn / 2 - 1);
      start_stage<Plan>(memory.stages[turn % 2], memory.full[turn % 2], factors, block, turn);
    }
    return;
  }
  Sums<Plan, float> sums;
  for (int turn = 0; turn < factors.turns; ++turn) {
    memory.full[turn % 2].wait_for_end_of(turn / 2);
    start_turn<Plan>(sums, memory.stages[turn % 2]);
    wait_for_products<0>();
    memory.empty[turn % 2].arrive();
  }
  sums.store(c, {block.row + rows_of(threadIdx.x), block.column});
}

template <class RowsOf>
void multiply(Matrix<const Short> a, Matrix<const Short> b, Matrix<float> c) {
  require_hopper("TMA");
  launch_with<Memory>(in_roles<RowsOf>, count_blocks<Plan>(c), consumers + wb::warp_threads,
                      factors_of<Plan>(a, b), c, RowsOf());
}
