// Adds a warp to the block, and then a block to the SM, for as long as one more fits.
#include <algorithm>

#include "device_query.hpp"

static LaunchShape choose(const Description& device, const Request& kernel) {
  const auto fit = [&](std::int64_t threads, std::int64_t most, std::int64_t registers,
                       std::int64_t bytes) {
    return threads <= most && threads * kernel.registers_per_thread <= registers &&
           threads * kernel.shared_bytes_per_thread <= bytes;
  };
  LaunchShape shape;
  while (fit(shape.block_threads + device.warp_threads, device.threads_per_block,
             device.registers_per_block, device.shared_bytes_per_block))
    shape.block_threads += device.warp_threads;
  if (shape.block_threads == 0) return shape;
  const std::int64_t rest = kernel.elements % shape.block_threads == 0 ? 0 : 1;
  shape.blocks = std::min(kernel.elements / shape.block_threads + rest, device.grid_blocks);
  while (shape.resident_blocks_per_sm < device.blocks_per_sm &&
         fit((shape.resident_blocks_per_sm + 1) * shape.block_threads, device.threads_per_sm,
             device.registers_per_sm, device.shared_bytes_per_sm))
    ++shape.resident_blocks_per_sm;
  return shape;
}

WB_STEP(choose);
