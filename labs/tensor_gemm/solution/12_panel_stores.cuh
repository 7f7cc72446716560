// Step 12's stores and kernel, which step 13 uses too.
#pragma once

#include "11_persistent.cuh"

// Where one warp's sums wait for TMA. While it reads one panel, the warp fills the other.
struct alignas(panel_alignment) Outbox {
  using Sheet = Panel<float, mma_rows>;
  static constexpr int fragments = Sheet::columns / mma_columns;
  Sheet panels[2];

  // `corner` is where the warp's rows lie in C.
  template <class Plan>
  __device__ void send(const Sums<Plan, float>& sums, const TensorMap& c, Corner corner) {
    const int lane = threadIdx.x % wb::warp_threads;

    //@@ For each panel's worth of fragments: wait until TMA has read that panel, fill it, and let
    //@@ lane 0 start its store. Only the lane that started a store can wait for it.
    //@@ begin
#pragma unroll
    for (int first = 0; first < sums.across; first += fragments) {
      Sheet& panel = panels[first / fragments % 2];
      if (lane == 0) wait_for_stores<1>();
      __syncwarp();
#pragma unroll
      for (int j = 0; j < fragments; ++j) {
        const float* four = sums.values[0][first + j];
        const int column = j * mma_columns + lane % 4 * 2;
        *reinterpret_cast<float2*>(panel.at(lane / 4, column)) = {four[0], four[1]};
        *reinterpret_cast<float2*>(panel.at(lane / 4 + 8, column)) = {four[2], four[3]};
      }
      publish_writes();
      __syncwarp();
      if (lane == 0) start_store(&panel, c, {corner.row, corner.column + first * mma_columns});
    }
    //@@ end
  }
};

template <class AnyRing>
struct RingAndOutboxes {
  AnyRing ring;
  Outbox of_warp[consumer_threads<typename AnyRing::Plan> / wb::warp_threads];

  // Step 11's roles, for the tiles from `first` on and `stride` apart. corner_of(tile) says where
  // this block has to work.
  template <class CornerOf>
  __device__ void work(const Factors& factors, const TensorMap& c, unsigned first, unsigned stride,
                       unsigned tiles, CornerOf corner_of) {
    using Plan = typename AnyRing::Plan;
    unsigned used = 0;

    //@@ As in step 11, through the warp's outbox. No store may still read it when the block ends.
    //@@ begin
    if (threadIdx.x == consumer_threads<Plan>) {
      for (unsigned tile = first; tile < tiles; tile += stride) {
        produce(ring, used, factors, corner_of(tile));
      }
    } else if (threadIdx.x < consumer_threads<Plan>) {
      for (unsigned tile = first; tile < tiles; tile += stride) {
        const Corner corner = own_rows_of<Plan>(corner_of(tile));
        Sums<Plan, float> sums;
        consume(ring, used, factors.turns, sums);
        of_warp[threadIdx.x / wb::warp_threads].send(sums, c, corner);
      }
      wait_for_stores<0>();
    }
    //@@ end
  }
};

template <class Plan>
__global__ void __launch_bounds__(all_threads<Plan>, 1)
    multiply_and_send(const __grid_constant__ Factors factors,
                      const __grid_constant__ TensorMap map_of_c, Matrix<float> c) {
  auto& memory = block_memory<RingAndOutboxes<Ring<Plan>>>();
  memory.ring.set_up();
  __syncthreads();
  memory.work(factors, map_of_c, blockIdx.x, gridDim.x, count_blocks<Plan>(c),
              [&](unsigned tile) { return corner_of_tile<Plan>(c, tile); });
}

template <class Plan>
void launch_sender(Matrix<const Short> a, Matrix<const Short> b, Matrix<float> c) {
  launch_with<RingAndOutboxes<Ring<Plan>>>(
      multiply_and_send<Plan>, count_persistent_blocks<Plan>(c), all_threads<Plan>,
      factors_of<Plan>(a, b), tensor_map(c, Outbox::Sheet::rows), c);
}
