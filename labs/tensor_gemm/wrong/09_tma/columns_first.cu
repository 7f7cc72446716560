// Gives a corner's column first, as the instruction itself wants it.
#include "09_tma.cuh"

using Plan = SmallPlan;

struct Memory {
  Plan::Stage stage;
  Barrier full;
};

static __global__ void one_stage(const __grid_constant__ Factors factors, Matrix<float> c) {
  Memory& memory = block_memory<Memory>();
  const Corner block = corner_of_block<Plan>(c);
  Sums<Plan, float> sums;
  if (threadIdx.x == 0) {
    memory.full.set_up(1);
    publish_barriers();
  }
  for (int turn = 0; turn < factors.turns; ++turn) {
    __syncthreads();
    if (threadIdx.x == 0)
      start_stage<Plan>(memory.stage, memory.full, factors, {block.column, block.row}, turn);
    memory.full.wait_for_end_of(turn);
    start_turn<Plan>(sums, memory.stage);
    wait_for_products<0>();
  }
  sums.store(c, {block.row + corner_of_warp<Plan>().row, block.column});
}

static void multiply(Matrix<const Short> a, Matrix<const Short> b, Matrix<float> c) {
  require_hopper("wgmma");
  launch_with<Memory>(one_stage, count_blocks<Plan>(c), group_threads, factors_of<Plan>(a, b), c);
}

WB_STEP(multiply);
