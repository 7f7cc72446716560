// TMA, Hopper's engine for copying tiles, and the barriers to which it reports.
#pragma once

#include "hopper.cuh"
#include "tensor_map.hpp"
#include "tiles.cuh"

// A barrier in shared memory, which PTX calls an mbarrier. Arriving at it and waiting for it are
// two calls, so different threads may make them. It goes through phases, counted from 0. A phase
// ends once all its arrivals have come, and all the bytes that they announced.
class Barrier {
 public:
  // One thread calls this. Then it calls publish_barriers(), and the block passes a __syncthreads.
  __device__ void set_up(int arrivals) {
    asm volatile("mbarrier.init.shared::cta.b64 [%0], %1;" ::"r"(address()), "r"(arrivals)
                 : "memory");
  }

  __device__ void arrive() {
    asm volatile("mbarrier.arrive.shared::cta.b64 _, [%0];" ::"r"(address()) : "memory");
  }

  __device__ void arrive_and_announce(int bytes) {
    asm volatile("mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;" ::"r"(address()),
                 "r"(bytes)
                 : "memory");
  }

  // Arrives at this barrier's twin in that block of the cluster.
  __device__ void arrive_in(int block) {
    unsigned twin = 0;
    asm("mapa.shared::cluster.u32 %0, %1, %2;" : "=r"(twin) : "r"(address()), "r"(block));
    asm volatile("mbarrier.arrive.shared::cluster.b64 _, [%0];" ::"r"(twin) : "memory");
  }

  // The phase must be the one under way, or the one before it. Phase -1 has always ended.
  __device__ void wait_for_end_of(int phase) {
    for (unsigned has_ended = 0; !has_ended;) {
      asm volatile(
          "{ .reg .pred p; mbarrier.try_wait.parity.shared::cta.b64 p, [%1], %2;"
          " selp.u32 %0, 1, 0, p; }"
          : "=r"(has_ended)
          : "r"(address()), "r"(phase & 1)
          : "memory");
    }
  }

  __device__ unsigned address() const { return shared_address(&word_); }

 private:
  std::uint64_t word_;
};

__device__ inline void publish_barriers() {
  asm volatile("fence.mbarrier_init.release.cluster;" ::: "memory");
  publish_writes();
}

// Like __syncthreads, for all blocks of a cluster.
__device__ inline void sync_cluster() {
  asm volatile("barrier.cluster.arrive; barrier.cluster.wait;" ::: "memory");
}

// Starts to fill a panel from this corner of the matrix, with zeros for whatever lies outside it.
// One thread calls this. The panel's bytes count towards the barrier as they land.
__device__ inline void start_panel(void* panel, const TensorMap& map, Corner corner,
                                   Barrier& barrier) {
  asm volatile(
      "cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes"
      " [%0], [%1, {%2, %3}], [%4];" ::"r"(shared_address(panel)),
      "l"(&map), "r"(corner.column), "r"(corner.row), "r"(barrier.address())
      : "memory");
}

// The same, but one read fills that panel, and counts towards that barrier, in each of the
// cluster's first `blocks` blocks.
__device__ inline void start_panel_in_all(int blocks, void* panel, const TensorMap& map,
                                          Corner corner, Barrier& barrier) {
  const auto block_bits = static_cast<unsigned short>((1 << blocks) - 1);
  asm volatile(
      "cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes"
      ".multicast::cluster [%0], [%1, {%2, %3}], [%4], %5;" ::"r"(shared_address(panel)),
      "l"(&map), "r"(corner.column), "r"(corner.row), "r"(barrier.address()), "h"(block_bits)
      : "memory");
}

// The other way: starts to write a panel to this corner of the matrix, as far as it lies inside.
__device__ inline void start_store(const void* panel, const TensorMap& map, Corner corner) {
  asm volatile(
      "cp.async.bulk.tensor.2d.global.shared::cta.bulk_group [%1, {%2, %3}], [%0];"
      " cp.async.bulk.commit_group;" ::"r"(shared_address(panel)),
      "l"(&map), "r"(corner.column), "r"(corner.row)
      : "memory");
}

// Waits until this thread's stores have read their panels, except for the newest `pending`.
template <int pending>
__device__ void wait_for_stores() {
  asm volatile("cp.async.bulk.wait_group.read %0;" ::"n"(pending) : "memory");
}
