// Step 5's kernel, which the later steps use too. Its plan also names the kind of `Slice`, and the
// number of `stages`.
#pragma once

#include "instructions.cuh"
#include "tiles.cuh"

// The factors of one turn. Turn t uses stage t % Plan::stages.
template <class Plan>
struct Stage {
  typename Plan::TileOfA a;
  typename Plan::TileOfB b;
};

template <class Plan>
constexpr int turn_slices = Plan::depth / Plan::Slice::depth;
// A turn's copies are started in parts, so that the warps never leave the tensor cores idle for
// long: one with each slice but the last, which has the barrier.
template <class Plan>
constexpr int turn_parts = turn_slices<Plan> - 1;

template <class Plan, class Tile, class T>
__device__ void start_part(Tile& tile, Matrix<const T> matrix, Corner corner, int part) {
  //@@ Like copy_tile, but only start the copies, and only every turn_parts-th from `part` on.
  //@@ begin
#pragma unroll
  for (int index = 0; index < chunks_of_thread<Plan, Tile, T>; ++index) {
    if (index % turn_parts<Plan> != part) continue;
    const Chunk<T> chunk = chunk_of<Plan>(tile, matrix, corner, index);
    start_copy(chunk.to, chunk.from, chunk.is_inside);
  }
  //@@ end
}

template <class Plan, class Factor, class Sum>
__global__ void __launch_bounds__(block_threads<Plan>(), 1)
    multiply_in_stages(Matrix<const Factor> a, Matrix<const Factor> b, Matrix<Sum> c) {
  using Slice = typename Plan::Slice;
  constexpr int slices = turn_slices<Plan>;
  constexpr int ahead = Plan::stages - 1;
  static_assert(ahead >= 1 && slices % 2 == 0);

  extern __shared__ __align__(128) unsigned char memory[];
  const auto stage_of = [](unsigned turn) -> Stage<Plan>& {
    return reinterpret_cast<Stage<Plan>*>(memory)[turn % Plan::stages];
  };
  const Corner block = corner_of_block<Plan>(c);
  const Corner warp = corner_of_warp<Plan>();
  const int turns = wb::divide_up(a.columns, Plan::depth);
  typename Slice::WarpSums sums;

  // A turn past the last gets zeros, so the loop needs no special end.
  const auto fetch = [&](int turn, int part) {
    start_part<Plan>(stage_of(turn).a, a, {block.row, turn * Plan::depth}, part);
    start_part<Plan>(stage_of(turn).b, b, {turn * Plan::depth, block.column}, part);
  };
  const auto load = [&](Slice& slice, int turn, int index) {
    slice.load(stage_of(turn).a, stage_of(turn).b, warp, index * Slice::depth);
  };

  //@@ Fetch the first `ahead` turns, each as one group, and wait until all have the first.
  //@@ begin
#pragma unroll
  for (int turn = 0; turn < ahead; ++turn) {
#pragma unroll
    for (int part = 0; part < turn_parts<Plan>; ++part) fetch(turn, part);
    commit_copies();
  }
  wait_for_copies<ahead - 1>();
  __syncthreads();
  //@@ end

  //@@ Multiply each turn's slices, and meanwhile fetch the turn that is `ahead` of it.
  //@@ begin
  Slice held[2];  // one is multiplied while the other is on its way from shared memory
  load(held[0], 0, 0);
  for (int turn = 0; turn < turns; ++turn) {
#pragma unroll
    for (int index = 0; index < slices; ++index) {
      if (index + 1 < slices) {
        load(held[(index + 1) % 2], turn, index + 1);
        fetch(turn + ahead, index);
      } else {
        commit_copies();
        wait_for_copies<ahead - 1>();
        // Now the next stage is full, and all warps have read this one, so it may be filled again.
        __syncthreads();
        load(held[0], turn + 1, 0);
      }
      held[index % 2].add_to(sums);
    }
  }
  //@@ end

  sums.store(c, {block.row + warp.row, block.column + warp.column});
  wait_for_copies<0>();  // none may land after the block has ended
}

template <class Plan>
constexpr int pipeline_bytes() {
  return Plan::stages * sizeof(Stage<Plan>);
}

// Large tiles need less traffic, but the GPU must have room for them, and work for most of its
// multiprocessors.
template <class Plan, class Sum>
bool suits_gpu(Matrix<Sum> c) {
  return pipeline_bytes<Plan>() <= gpu_attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin) &&
         count_blocks<Plan>(c) >= 0.75 * gpu_attribute(cudaDevAttrMultiProcessorCount);
}

template <class Plan, class Factor, class Sum>
void launch_pipeline(Matrix<const Factor> a, Matrix<const Factor> b, Matrix<Sum> c) {
  const auto kernel = multiply_in_stages<Plan, Factor, Sum>;
  // A kernel has to ask for more than 48 KB of shared memory.
  WB_CUDA_CHECK(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize,
                                     pipeline_bytes<Plan>()));
  //@@ Launch it. A third number in the <<< >>> gives the bytes of its `extern __shared__` array.
  //@@ begin
  kernel<<<count_blocks<Plan>(c), block_threads<Plan>(), pipeline_bytes<Plan>()>>>(a, b, c);
  //@@ end
}
