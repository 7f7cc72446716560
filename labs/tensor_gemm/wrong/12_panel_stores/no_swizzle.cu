// Fills its panel row after row, while TMA reads it as swizzled.
#include "12_panel_stores.cuh"

using Plan = GroupPlan<2, 128>;
using Memory = RingAndOutboxes<Ring<Plan>>;

static __global__ void __launch_bounds__(all_threads<Plan>)
    send_plainly(const __grid_constant__ Factors factors,
                 const __grid_constant__ TensorMap map_of_c, Matrix<float> c) {
  Memory& memory = block_memory<Memory>();
  memory.ring.set_up();
  __syncthreads();
  unsigned used = 0;
  const Corner block = corner_of_block<Plan>(c);
  if (threadIdx.x == consumer_threads<Plan>) produce(memory.ring, used, factors, block);
  if (threadIdx.x >= consumer_threads<Plan>) return;
  Sums<Plan, float> sums;
  consume(memory.ring, used, factors.turns, sums);

  Outbox::Sheet& panel = memory.of_warp[threadIdx.x / wb::warp_threads].panels[0];
  const int lane = threadIdx.x % wb::warp_threads;
#pragma unroll
  for (int first = 0; first < sums.across; first += Outbox::fragments) {
#pragma unroll
    for (int i = 0; i < 4 * Outbox::fragments; ++i) {
      panel.values[lane / 4 + i % 4 / 2 * 8][i / 4 * mma_columns + lane % 4 * 2 + i % 2] =
          sums.values[0][first + i / 4][i % 4];
    }
    publish_writes();
    __syncwarp();
    if (lane == 0) {
      start_store(&panel, map_of_c,
                  {own_rows_of<Plan>(block).row, block.column + first * mma_columns});
      wait_for_stores<0>();
    }
    __syncwarp();
  }
}

static void multiply(Matrix<const Short> a, Matrix<const Short> b, Matrix<float> c) {
  require_hopper("TMA");
  launch_with<Memory>(send_plainly, count_blocks<Plan>(c), all_threads<Plan>,
                      factors_of<Plan>(a, b), tensor_map(c, Outbox::Sheet::rows), c);
}

WB_STEP(multiply);
