// The primitives that synchronise, copy or ask where a thread is (include/wb_sim/primitives.h).
#include <algorithm>
#include <cstring>

#include "execution/block.hpp"
#include "execution/grid.hpp"

using namespace wb::sim;

void wb_sim_barrier_arrive(unsigned number, unsigned threads) {
  active_block->numbered_barrier(number, threads, false, false);
}

void wb_sim_grid_barrier() {
  Block& block = *active_block;
  if (!block.grid().launch().cooperative) {
    block.fail(cudaErrorLaunchFailure, where_is(*context.site), "invalid launch",
               "grid.sync() in a launch that is not cooperative",
               "Start the kernel with cudaLaunchCooperativeKernel.");
  }
  block.grid_barrier();
}

void wb_sim_fence(unsigned order) {
  ++context.moment;
  active_block->announce(&BlockListener::fenced, (order & block_only) == 0);
}

void wb_sim_sleep() {
  active_block->note_poll(Poll::updated);
}

void wb_sim_trap() {
  active_block->fail(cudaErrorLaunchFailure, where_is(*context.site), "trap",
                     "the kernel called __trap()",
                     "The launch ends here, and later CUDA calls fail.");
}

void wb_sim_exit_thread() {
  active_block->end_thread();
}

wb_sim_space wb_sim_space_of(const void* pointer) {
  const std::uintptr_t address = address_of(pointer);
  if (active_block->shared().contains(address)) return wb_sim_shared;
  if (active_block->thread().owns(address)) return wb_sim_local;
  const Buffer* buffer = arena().find(address);
  return buffer != nullptr && buffer->kind == MemoryKind::constant ? wb_sim_constant
                                                                   : wb_sim_global;
}

unsigned wb_sim_dynamic_shared_bytes() {
  return active_block->grid().launch().shared_bytes;
}

// It only has to move on: a loop that waits for a number of cycles must end.
uint64_t wb_sim_clock() {
  constexpr std::uint64_t cycles_a_call = 128;
  thread_local std::uint64_t cycles = 0;
  return cycles += cycles_a_call;
}

void wb_sim_async_copy(void* shared, const void* global, unsigned bytes, unsigned source_bytes) {
  Block& block = *active_block;
  Thread& thread = block.thread();
  const Site* site = context.site;
  const Access read{address_of(global), source_bytes, false, Manner::plain, site};
  const Access write{address_of(shared), bytes, true, Manner::in_flight, site};
  if ((bytes != 4 && bytes != 8 && bytes != 16) || source_bytes > bytes ||
      !block.shared().contains(write.address)) {
    block.fail(cudaErrorIllegalAddress, where_is(*site), "invalid asynchronous copy",
               "a GPU cannot make this copy",
               "It copies 4, 8 or 16 bytes, from global to shared memory.");
  }
  if ((write.address | (source_bytes == 0 ? 0 : read.address)) % bytes != 0) {
    block.fail(cudaErrorMisalignedAddress, where_is(*site), "misaligned access",
               text("both addresses of this copy must be multiples of ", bytes),
               "Check the offsets, and the lengths of the rows.");
  }
  AsyncCopy copy{write.address, site, thread.committed_groups, bytes, {}};
  if (source_bytes != 0 && block.access(read)) std::memcpy(copy.data.data(), global, source_bytes);
  if (block.access(write)) thread.copies.push_back(copy);
}

void wb_sim_async_commit() {
  ++active_block->thread().committed_groups;
}

void wb_sim_async_wait(unsigned newest_groups_left) {
  Block& block = *active_block;
  Thread& thread = block.thread();
  std::erase_if(thread.copies, [&](const AsyncCopy& copy) {
    if (copy.group + newest_groups_left >= thread.committed_groups) return false;
    std::memcpy(bytes_at(copy.to), copy.data.data(), copy.bytes);
    block.announce(&BlockListener::copy_landed,
                   Access{copy.to, copy.bytes, true, Manner::plain, copy.site});
    return true;
  });
}

// The compiler adds the calls below.
extern "C" {

// Old code counts on a warp's lanes making each volatile access together.
void wb_sim_before_volatile(const void* pointer) {
  Block& block = *active_block;
  const bool writes = context.site->has(Site::writes);
  if (block.thread().owns(address_of(pointer))) return;
  const bool shared = block.shared().contains(address_of(pointer));
  if (!shared) block.take_turn();
  block.note_poll(writes ? Poll::wrote : Poll::read);
  if (!block.in_step()) block.converge(calling_frame(), context.site->order);
  if (writes) block.made_progress(shared);
  if (!shared) block.note_signal(address_of(pointer), writes);
}

const void* wb_sim_callee(const void* function) {
  Block& block = *active_block;
  if (const Callable* callable = program().callable(function))
    return block.grid().rehearsal() != nullptr ? callable->trace : callable->run;
  block.fail(cudaErrorInvalidPc, where_is(*context.site), "host function in a kernel",
             "this calls something that is no device function; the launch ends here",
             "Take a function's address in device code, and construct objects with virtual "
             "functions there.");
}

void wb_sim_divided_by_zero() {
  active_block->fail(cudaErrorIllegalAddress, where_is(*context.site), "division by zero",
                     "an integer is divided by zero; the launch ends here",
                     "A GPU does not stop for this, but the result is meaningless.");
}

void wb_sim_begin_stretch(const Stretch* stretch) {
  if (active_block->in_step()) active_block->begin_stretch(*stretch, calling_frame());
}

void wb_sim_before_write(const void* pointer, std::size_t bytes) {
  active_block->access({address_of(pointer), bytes, true});
}

}  // extern "C"
