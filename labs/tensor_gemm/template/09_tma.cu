// Step 9: every thread worked out a dozen addresses in each turn. Now one thread names the tiles,
// and TMA copies them, swizzles them and fills their edges with zeros.
#include "09_tma.cuh"

namespace {

template <class Plan>
struct Pipeline {
  typename Plan::Stage stages[Plan::stages];
  Barrier full[Plan::stages];  // phase n ends when the stage has been filled for the n-th time
};

template <class Plan>
__global__ void __launch_bounds__(block_threads<Plan>(), 1)
    multiply_by_maps(const __grid_constant__ Factors factors, Matrix<float> c) {
  constexpr int ahead = Plan::stages - 1;
  Pipeline<Plan>& pipeline = block_memory<Pipeline<Plan>>();
  const Corner block = corner_of_block<Plan>(c);
  const Corner warp = corner_of_warp<Plan>();
  Sums<Plan, float> sums;

  const auto fetch = [&](int turn) {
    const int stage = turn % Plan::stages;
    if (threadIdx.x != 0 || turn >= factors.turns) return;
    start_stage<Plan>(pipeline.stages[stage], pipeline.full[stage], factors, block, turn);
  };

  //@@ Set up the barriers, each for the one arrival in start_stage.
  WB_TODO();

  //@@ As in step 8, but wait at a stage's barrier. Fill a stage again once all have finished it.
  WB_TODO();

  sums.store(c, {block.row + warp.row, block.column});
}

template <class Plan>
void launch(Matrix<const Short> a, Matrix<const Short> b, Matrix<float> c) {
  launch_with<Pipeline<Plan>>(multiply_by_maps<Plan>, count_blocks<Plan>(c), block_threads<Plan>(),
                              factors_of<Plan>(a, b), c);
}

void multiply(Matrix<const Short> a, Matrix<const Short> b, Matrix<float> c) {
  require_hopper("TMA");
  (is_large(c) ? launch<LargePlan> : launch<SmallPlan>)(a, b, c);
}

}  // namespace

WB_STEP(multiply);
