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

bool is_shared(const void* address) {
  return DeviceCall()->shared().contains(address_of(address));
}

BarrierVotes block_barrier(int site, bool predicate) {
  return DeviceCall()->barrier(site, predicate, call_site());
}

void grid_barrier() {
  const DeviceCall block;
  const CallSite at = call_site();
  if (!block->grid().launch().cooperative) {
    block->fail(cudaErrorLaunchFailure, at.pc, "invalid launch",
                "grid.sync() in a launch that is not cooperative",
                "Start the kernel with cudaLaunchCooperativeKernel.");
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

void memory_fence(bool whole_device) {
  DeviceCall()->fence(whole_device);
}

void enter_local_array(LocalArray& array) {
  if (active_block != nullptr)
    array.outer = std::exchange(active_block->thread().local_arrays, &array);
}

void leave_local_array(const LocalArray& array) {
  if (active_block != nullptr) active_block->thread().local_arrays = array.outer;
}

void pause_thread() {
  DeviceCall()->note_poll(Poll::updated, call_site());
}

void trap() {
  DeviceCall()->fail(cudaErrorLaunchFailure, caller(), "trap", "the kernel called __trap()",
                     "The launch ends here, and later CUDA calls fail.");
}

void async_copy(void* shared, const void* global, std::size_t bytes, std::size_t zero_bytes) {
  const DeviceCall block;
  const CallSite at = call_site();
  Thread& thread = block->thread();
  const Access read{address_of(global), bytes - zero_bytes, false, Manner::plain, at.pc};
  const Access write{address_of(shared), bytes, true, Manner::in_flight, at.pc};
  if ((bytes != 4 && bytes != 8 && bytes != 16) || zero_bytes > bytes ||
      !block->shared().contains(write.address)) {
    block->fail(cudaErrorIllegalAddress, at.pc, "invalid asynchronous copy",
                "a GPU cannot make this copy",
                "It copies 4, 8 or 16 bytes, from global to shared memory.");
  }
  if (block->checking() && write.address % bytes != 0) block->checker().misaligned(write);
  if (block->checking() && read.bytes != 0 && read.address % bytes != 0)
    block->checker().misaligned({read.address, bytes, false, Manner::plain, at.pc});

  AsyncCopy copy{
      write.address, at.pc, thread.committed_groups, static_cast<std::uint32_t>(bytes), {}};
  if (read.bytes != 0) block->access(read, bytes, at);
  std::memcpy(copy.data.data(), global, read.bytes);
  // A place of its own in the code, for lanes that had nothing to read.
  if (block->access(write, bytes, {at.pc + 1, at.frame})) thread.copies.push_back(copy);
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
    if (block->checking())
      block->checker().copy_landed({copy.to, copy.bytes, true, Manner::plain, copy.pc});
    return true;
  });
}

}  // namespace wb::sim
