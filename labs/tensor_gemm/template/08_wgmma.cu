// Step 8: mma.sync needs every factor in registers, and on Hopper cannot keep the tensor cores
// busy. With wgmma they read the factors straight from shared memory, while the warps go on.
#include "08_wgmma.cuh"

namespace {

template <class Plan>
using Stages = typename Plan::Stage[Plan::stages];

template <class Plan, class Tile>
__device__ void start_tile(Tile& tile, Matrix<const Short> matrix, Corner corner) {
#pragma unroll
  for (int index = 0; index < chunks_of_thread<Plan, Tile, Short>; ++index) {
    const Chunk<Short> chunk = chunk_of<Plan>(tile, matrix, corner, index);
    start_copy(chunk.to, chunk.from, chunk.is_inside);
  }
}

template <class Plan>
__global__ void __launch_bounds__(block_threads<Plan>(), 1)
    multiply_in_groups(Matrix<const Short> a, Matrix<const Short> b, Matrix<float> c) {
  constexpr int ahead = Plan::stages - 2;  // the products of two turns are under way at once
  auto& stages = block_memory<Stages<Plan>>();
  const Corner block = corner_of_block<Plan>(c);
  const Corner warp = corner_of_warp<Plan>();
  const int turns = wb::divide_up(a.columns, Plan::depth);
  Sums<Plan, float> sums;

  // One group of copies. A turn past the last gets zeros.
  const auto fetch = [&](int turn) {
    auto& stage = stages[turn % Plan::stages];
    const int first = turn * Plan::depth;
    start_tile<Plan>(stage.a, a, {block.row, first});
#pragma unroll
    for (int panel = 0; panel < Plan::panels_of_b; ++panel) {
      start_tile<Plan>(stage.b[panel], b, {first, block.column + panel * Plan::panel_columns});
    }
    commit_copies();
  };

  //@@ Run step 5's pipeline, with start_turn in place of the slices. Leave one batch of products
  //@@ under way until the next has started, and wait for the last before the sums are stored.
  WB_TODO();

  sums.store(c, {block.row + warp.row, block.column});
  wait_for_copies<0>();
}

template <class Plan>
void launch(Matrix<const Short> a, Matrix<const Short> b, Matrix<float> c) {
  launch_with<Stages<Plan>>(multiply_in_groups<Plan>, count_blocks<Plan>(c), block_threads<Plan>(),
                            a, b, c);
}

void multiply(Matrix<const Short> a, Matrix<const Short> b, Matrix<float> c) {
  require_hopper("wgmma");
  (is_large(c) ? launch<LargePlan> : launch<SmallPlan>)(a, b, c);
}

}  // namespace

WB_STEP(multiply);
