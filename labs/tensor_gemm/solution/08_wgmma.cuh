// Step 8's plans and products, which the later steps use too.
#pragma once

#include "03_mma_sync.cuh"
#include "04_swizzle.cuh"
#include "hopper.cuh"

template <class T, int rows>
using Panel = SwizzledTile<T, rows, panel_row_bytes / sizeof(T)>;

// Each warpgroup has 64 whole rows of the block's tile, and so each warp 16.
template <int groups, int tile_columns>
struct GroupPlan {
  static constexpr int rows = groups * wgmma_rows;
  static constexpr int columns = tile_columns;
  static constexpr int warp_rows = mma_rows;
  static constexpr int warp_columns = columns;
  static constexpr int panel_columns = panel_row_bytes / sizeof(Short);
  static constexpr int depth = panel_columns;
  static constexpr int panels_of_b = columns / panel_columns;
  static constexpr int stages = 4;

  struct alignas(panel_alignment) Stage {
    Panel<Short, rows> a;
    Panel<Short, depth> b[panels_of_b];  // side by side
  };
};

using LargePlan = GroupPlan<2, 256>;
using SmallPlan = GroupPlan<1, 128>;

// Starts this warpgroup's products of one turn, as one batch.
template <class Plan>
__device__ void start_turn(Sums<Plan, float>& sums, typename Plan::Stage& stage) {
  const int top = threadIdx.x / group_threads * wgmma_rows;

  //@@ Start a product for each 16 terms. They lie further right in A, and further down in B.
  //@@ begin
  begin_products();
#pragma unroll
  for (int k = 0; k < Plan::depth; k += wgmma_depth) {
    start_product(sums.values[0], describe(&stage.a.values[top][k]),
                  describe(&stage.b[0].values[k][0], sizeof stage.b[0]));
  }
  commit_products();
  //@@ end
}

// The block's dynamic shared memory.
template <class Memory>
__device__ Memory& block_memory() {
  extern __shared__ __align__(panel_alignment) unsigned char panel_memory[];
  return *reinterpret_cast<Memory*>(panel_memory);
}

template <class Memory, class Kernel, class... Arguments>
void launch_with(Kernel kernel, unsigned blocks, unsigned threads, Arguments... arguments) {
  WB_CUDA_CHECK(
      cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, sizeof(Memory)));
  kernel<<<blocks, threads, sizeof(Memory)>>>(arguments...);
}

// Whether large tiles give work to enough of the multiprocessors.
inline bool is_large(Matrix<float> c) {
  return count_blocks<LargePlan>(c) >= 0.5 * gpu_attribute(cudaDevAttrMultiProcessorCount);
}
