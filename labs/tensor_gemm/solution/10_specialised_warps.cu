// Step 10: one warp only copies, and the others only multiply. They meet at two barriers for each
// stage and nowhere else, so each can run ahead of the rest. The roles are in the header.
#include "10_specialised_warps.cuh"

namespace {

template <class Plan>
__global__ void __launch_bounds__(all_threads<Plan>, 1)
    multiply_in_roles(const __grid_constant__ Factors factors, Matrix<float> c) {
  Ring<Plan>& ring = block_memory<Ring<Plan>>();
  const Corner block = corner_of_block<Plan>(c);
  unsigned used = 0;
  ring.set_up();
  __syncthreads();

  //@@ Let the first thread of the last warp produce. The other warps consume, and store their sums.
  //@@ begin
  if (threadIdx.x == consumer_threads<Plan>) {
    produce(ring, used, factors, block);
  } else if (threadIdx.x < consumer_threads<Plan>) {
    Sums<Plan, float> sums;
    consume(ring, used, factors.turns, sums);
    sums.store(c, own_rows_of<Plan>(block));
  }
  //@@ end
}

template <class Plan>
void launch(Matrix<const Short> a, Matrix<const Short> b, Matrix<float> c) {
  launch_with<Ring<Plan>>(multiply_in_roles<Plan>, count_blocks<Plan>(c), all_threads<Plan>,
                          factors_of<Plan>(a, b), c);
}

void multiply(Matrix<const Short> a, Matrix<const Short> b, Matrix<float> c) {
  require_hopper("TMA");
  (is_large(c) ? launch<LargePlan> : launch<SmallPlan>)(a, b, c);
}

}  // namespace

WB_STEP(multiply);
