// What device code calls to synchronise (include/wb_sim/entry_points.h).
#include <algorithm>
#include <cstring>

#include "execution/block.hpp"
#include "execution/grid.hpp"

namespace wb::sim {

void* shared_variable(unsigned number, const char* name, std::size_t element_bytes, bool lasting) {
  // A variable at file scope may be bound on a host thread, along with the program's thread_locals.
  if (active_block == nullptr)
    return Block::of_this_worker().shared().declare(number, name, element_bytes, lasting);
  return DeviceCall()->shared().declare(number, name, element_bytes, lasting);
}

BarrierVotes block_barrier(int site, bool predicate) {
  return DeviceCall()->barrier(site, predicate, call_site());
}

void grid_barrier() {
  const DeviceCall block;
  const CallSite at = call_site();
  if (!block->grid().launch().cooperative) {
    block->grid().found(at.pc, 0, [&] {
      return Report{calling_line(at.pc),
                    "invalid launch",
                    "grid.sync() in a launch that is not cooperative",
                    {block->grid().describe(block->id(), block->thread().id)},
                    "Start the kernel with cudaLaunchCooperativeKernel."};
    });
    block->stop_launch(cudaErrorLaunchFailure);
  }
  block->grid_barrier(at);
}

void return_early() {
  if (active_block != nullptr) active_block->thread().returned_early = true;
}

std::uint64_t warp_collective(WarpOperation operation, unsigned mask, std::uint64_t value,
                              unsigned source) {
  return DeviceCall()->collective(operation, mask, value, source, call_site());
}

unsigned active_lanes() {
  return DeviceCall()->converge(call_site());
}

unsigned lane_index() {
  return DeviceCall()->thread().lane();
}

void memory_fence(bool /*whole_device*/) {}

void pause_thread() {
  DeviceCall()->note_poll(Poll::updated, call_site());
}

void trap() {
  const DeviceCall block;
  const std::uintptr_t pc = caller();
  block->grid().found(pc, 0, [&] {
    return Report{calling_line(pc),
                  "trap",
                  "the kernel called __trap()",
                  {block->grid().describe(block->id(), block->thread().id)},
                  "The launch ends here, and later CUDA calls fail."};
  });
  block->stop_launch(cudaErrorLaunchFailure);
}

void async_copy(void* shared, const void* global, std::size_t bytes, std::size_t zero_bytes) {
  const DeviceCall block;
  Thread& thread = block->thread();
  AsyncCopy copy{
      address_of(shared), caller(), thread.committed_groups, static_cast<std::uint32_t>(bytes), {}};
  std::memcpy(copy.data.data(), global, bytes - zero_bytes);
  thread.copies.push_back(copy);
}

void async_commit() {
  ++DeviceCall()->thread().committed_groups;
}

void async_wait(std::size_t newest_groups_left) {
  const DeviceCall block;
  Thread& thread = block->thread();
  std::erase_if(thread.copies, [&](const AsyncCopy& copy) {
    if (copy.group + newest_groups_left >= thread.committed_groups) return false;
    std::memcpy(bytes_at(copy.to), copy.data.data(), copy.bytes);
    return true;
  });
}

}  // namespace wb::sim
