// Square tiles, of which each block takes a run of neighbours. Both roles share one loop.
#include "10_specialised_warps.cuh"

using Plan = GroupPlan<2, 128>;

static __global__ void __launch_bounds__(all_threads<Plan>)
    in_roles(const __grid_constant__ Factors factors, Matrix<float> c, unsigned share) {
  Ring<Plan>& ring = block_memory<Ring<Plan>>();
  ring.set_up();
  __syncthreads();
  unsigned used = 0;
  const unsigned end = min(count_blocks<Plan>(c), (blockIdx.x + 1) * share);
  for (unsigned tile = blockIdx.x * share; tile < end; ++tile) {
    const Corner block = corner_of_tile<Plan>(c, tile);
    if (threadIdx.x == all_threads<Plan> - 1) produce(ring, used, factors, block);
    if (threadIdx.x >= consumer_threads<Plan>) continue;
    Sums<Plan, float> sums;
    consume(ring, used, factors.turns, sums);
    sums.store(c, own_rows_of<Plan>(block));
  }
}

static void multiply(Matrix<const Short> a, Matrix<const Short> b, Matrix<float> c) {
  require_hopper("wgmma");
  const unsigned share =
      wb::divide_up(count_blocks<Plan>(c), gpu_attribute(cudaDevAttrMultiProcessorCount));
  launch_with<Ring<Plan>>(in_roles, wb::divide_up(count_blocks<Plan>(c), share), all_threads<Plan>,
                          factors_of<Plan>(a, b), c, share);
}

WB_STEP(multiply);
