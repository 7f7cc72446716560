// Looks for later terms further right in B, as in A.
#include "08_wgmma.cuh"

using Plan = SmallPlan;

static __global__ void one_stage(Matrix<const Short> a, Matrix<const Short> b, Matrix<float> c) {
  auto& stage = block_memory<Plan::Stage>();
  const Corner block = corner_of_block<Plan>(c);
  Sums<Plan, float> sums;
  for (int first = 0; first < a.columns; first += Plan::depth) {
    copy_tile<Plan>(stage.a, a, {block.row, first});
    copy_tile<Plan>(stage.b[0], b, {first, block.column});
    copy_tile<Plan>(stage.b[1], b, {first, block.column + Plan::panel_columns});
    publish_writes();
    __syncthreads();
    begin_products();
    for (int k = 0; k < Plan::depth; k += wgmma_depth) {
      start_product(sums.values[0], describe(&stage.a.values[0][k]),
                    describe(&stage.b[0].values[0][k], sizeof stage.b[0]));
    }
    commit_products();
    wait_for_products<0>();
    __syncthreads();
  }
  sums.store(c, {block.row + corner_of_warp<Plan>().row, block.column});
}

static void multiply(Matrix<const Short> a, Matrix<const Short> b, Matrix<float> c) {
  require_hopper("wgmma");
  launch_with<Plan::Stage>(one_stage, count_blocks<Plan>(c), group_threads, a, b, c);
}

WB_STEP(multiply);
