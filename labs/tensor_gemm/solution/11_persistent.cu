// Step 11: each new block began with empty stages. Now a block stays for tile after tile, and its
// producer fetches the first turns of the next while the consumers still store the last.
#include "11_persistent.cuh"

namespace {

template <class Plan>
__global__ void __launch_bounds__(all_threads<Plan>, 1)
    multiply_many_tiles(const __grid_constant__ Factors factors, Matrix<float> c) {
  Ring<Plan>& ring = block_memory<Ring<Plan>>();
  const unsigned tiles = count_blocks<Plan>(c);
  unsigned used = 0;
  ring.set_up();
  __syncthreads();

  //@@ As in step 10, but each role goes through the block's tiles in a grid-stride loop of its own.
  //@@ begin
  if (threadIdx.x == consumer_threads<Plan>) {
    for (unsigned tile = blockIdx.x; tile < tiles; tile += gridDim.x) {
      produce(ring, used, factors, corner_of_tile<Plan>(c, tile));
    }
  } else if (threadIdx.x < consumer_threads<Plan>) {
    for (unsigned tile = blockIdx.x; tile < tiles; tile += gridDim.x) {
      Sums<Plan, float> sums;
      consume(ring, used, factors.turns, sums);
      sums.store(c, own_rows_of<Plan>(corner_of_tile<Plan>(c, tile)));
    }
  }
  //@@ end
}

template <class Plan>
void launch(Matrix<const Short> a, Matrix<const Short> b, Matrix<float> c) {
  launch_with<Ring<Plan>>(multiply_many_tiles<Plan>, count_persistent_blocks<Plan>(c),
                          all_threads<Plan>, factors_of<Plan>(a, b), c);
}

void multiply(Matrix<const Short> a, Matrix<const Short> b, Matrix<float> c) {
  require_hopper("TMA");
  (is_large(c) ? launch<LargePlan> : launch<SmallPlan>)(a, b, c);
}

}  // namespace

WB_STEP(multiply);
