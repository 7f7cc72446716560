// Step 3: a legal launch. Threads, registers and shared memory each limit a block, and again the
// blocks that share an SM. Whichever runs out first decides.
#include <algorithm>

#include "device_query.hpp"

namespace {

// How many of the kernel's threads fit into this much room.
std::int64_t threads_that_fit(const Request& kernel, std::int64_t threads, std::int64_t registers,
                              std::int64_t shared_bytes) {
  //@@ Take the tightest of the three limits. A kernel may use no shared memory at all.
  //@@ begin
  threads = std::min(threads, registers / kernel.registers_per_thread);
  if (kernel.shared_bytes_per_thread == 0) return threads;
  return std::min(threads, shared_bytes / kernel.shared_bytes_per_thread);
  //@@ end
}

LaunchShape choose_shape(const Description& device, const Request& kernel) {
  LaunchShape shape;

  //@@ The largest block of whole warps that is legal. If there is none, return all zeros.
  //@@ begin
  const std::int64_t fit_in_block = threads_that_fit(
      kernel, device.threads_per_block, device.registers_per_block, device.shared_bytes_per_block);
  shape.block_threads = fit_in_block / device.warp_threads * device.warp_threads;
  if (shape.block_threads == 0) return shape;
  //@@ end

  //@@ Enough blocks to cover the elements, or as many as a grid may have.
  //@@ begin
  shape.blocks = std::min((kernel.elements - 1) / shape.block_threads + 1, device.grid_blocks);
  //@@ end

  //@@ How many such blocks an SM holds at once.
  //@@ begin
  const std::int64_t fit_on_sm = threads_that_fit(
      kernel, device.threads_per_sm, device.registers_per_sm, device.shared_bytes_per_sm);
  shape.resident_blocks_per_sm = std::min(fit_on_sm / shape.block_threads, device.blocks_per_sm);
  //@@ end
  return shape;
}

}  // namespace

WB_STEP(choose_shape);
