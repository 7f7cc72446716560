// Step 9's copies, which the later steps use too.
#pragma once

#include "08_wgmma.cuh"
#include "tma.cuh"

// The two factors, as TMA knows them.
struct Factors {
  TensorMap a;
  TensorMap b;
  int turns;
};

template <class Plan>
Factors factors_of(Matrix<const Short> a, Matrix<const Short> b) {
  return {tensor_map(a, Plan::rows), tensor_map(b, Plan::depth),
          wb::divide_up(a.columns, Plan::depth)};
}

// One thread calls this. The barrier's phase ends when the whole stage has landed.
template <class Plan>
__device__ void start_stage(typename Plan::Stage& stage, Barrier& full, const Factors& factors,
                            Corner block, int turn) {
  //@@ Announce the stage's bytes, and start each of its panels.
  WB_TODO();
}
