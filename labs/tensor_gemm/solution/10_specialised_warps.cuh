// Step 10's ring of stages and the two roles, which the later steps use too.
#pragma once

#include "09_tma.cuh"

// The warps that multiply come first, and then one that copies.
template <class Plan>
constexpr int consumer_threads = block_threads<Plan>();
template <class Plan>
constexpr int all_threads = consumer_threads<Plan> + wb::warp_threads;

// Each stage is filled and emptied in turn. Phase n of its barriers is about the n-th time.
template <class Shapes>
struct Ring {
  using Plan = Shapes;
  typename Plan::Stage stages[Plan::stages];
  Barrier full[Plan::stages];
  Barrier empty[Plan::stages];

  // All threads call this, and then pass a barrier. The warps of so many blocks release each stage.
  __device__ void set_up(int blocks = 1) {
    //@@ A stage is full after the producer's arrival, and empty after one from each consumer warp.
    //@@ begin
    if (threadIdx.x != 0) return;
    for (Barrier& barrier : full) barrier.set_up(1);
    for (Barrier& barrier : empty)
      barrier.set_up(blocks * consumer_threads<Plan> / wb::warp_threads);
    publish_barriers();
    //@@ end
  }

  __device__ void fill(int stage, const Factors& factors, Corner block, int turn) {
    start_stage<Plan>(stages[stage], full[stage], factors, block, turn);
  }

  // A whole warp calls this, once its products have read the stage.
  __device__ void release(int stage) {
    if (threadIdx.x % wb::warp_threads == 0) empty[stage].arrive();
  }
};

// One thread fetches all turns of the tile at `block`. `used` counts the turns that have gone
// through the ring, so it tells both the stage and the phase.
template <class AnyRing>
__device__ void produce(AnyRing& ring, unsigned& used, const Factors& factors, Corner block) {
  constexpr int stages = AnyRing::Plan::stages;

  //@@ For each turn, wait until its stage was emptied the time before, and fill it.
  //@@ begin
  for (int turn = 0; turn < factors.turns; ++turn, ++used) {
    ring.empty[used % stages].wait_for_end_of(used / stages - 1);
    ring.fill(used % stages, factors, block, turn);
  }
  //@@ end
}

// Each consumer adds all turns of a tile to its sums. It has a `used` of its own.
template <class AnyRing, class Plan>
__device__ void consume(AnyRing& ring, unsigned& used, int turns, Sums<Plan, float>& sums) {
  __builtin_assume(turns > 0);  // or the compiler may wait after every product, to merge two paths

  //@@ As in step 9, but release each stage as soon as this warp's products have finished with it.
  //@@ begin
  for (int turn = 0; turn < turns; ++turn, ++used) {
    ring.full[used % Plan::stages].wait_for_end_of(used / Plan::stages);
    start_turn<Plan>(sums, ring.stages[used % Plan::stages]);
    wait_for_products<1>();
    if (turn > 0) ring.release((used - 1) % Plan::stages);
  }
  wait_for_products<0>();
  ring.release((used - 1) % Plan::stages);
  //@@ end
}

// Where this consumer warp's rows of the tile at `block` begin.
template <class Plan>
__device__ Corner own_rows_of(Corner block) {
  return {block.row + corner_of_warp<Plan>().row, block.column};
}
