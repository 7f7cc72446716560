#include "execution/block.hpp"

#include <cstring>

#include "execution/grid.hpp"
#include "reports/report.hpp"

namespace wb::sim {

namespace {

// Leaves nothing of earlier calls in the frames that Block::fingerprint is about to read.
[[gnu::noinline]] void clear_stack_below() {
  char unused[1024];
  explicit_bzero(unused, sizeof unused);
}

}  // namespace

Block::Block(Stacks& stacks) : stacks_(stacks) {
  for (Listener* listener : listeners()) {
    if (auto follower = listener->follow(*this)) listeners_.push_back(std::move(follower));
  }
}

void Block::start(Grid& grid, std::uint64_t position) {
  const uint3 shape = grid.launch().block;
  grid_ = &grid;
  position_ = position;
  id_ = grid.block_at(position);
  live_threads_ = shape.x * shape.y * shape.z;
  if (shape_.x != shape.x || shape_.y != shape.y || shape_.z != shape.z) {
    shape_ = shape;
    threads_.resize(live_threads_);
    for (unsigned thread = 0; thread < live_threads_; ++thread) {
      threads_[thread].id = thread;
      threads_[thread].index = position_in(shape, thread);
    }
  }
  warp_count_ = (live_threads_ + warp_lanes - 1) / warp_lanes;
  for (unsigned warp = 0; warp < warp_count_; ++warp) {
    const unsigned lanes = std::min(live_threads_ - warp * warp_lanes, warp_lanes);
    const unsigned all = ~0U >> (warp_lanes - lanes);
    warps_[warp] = {.live = all, .ready = all};
  }
  current_warp_ = warps_.data();
  threads_at_barrier_ = barrier_votes_ = turns_taken_ = 0;
  barrier_sites_differ_ = at_grid_barrier_ = has_turn_ = has_run_ = false;
  in_step_ = grid.follows(id_);
  interrupted_ = nullptr;
  moment_ = (moment_ | Context::until_barrier) + 1;
  spin_rounds_ = 0;
  fingerprints_.clear();
  numbered_.clear();
  shared_.start_block(grid.launch());
}

void Block::take_over_worker() {
  static constexpr std::uint64_t always_quiet[8] = {~0ULL, ~0ULL, ~0ULL, ~0ULL,
                                                    ~0ULL, ~0ULL, ~0ULL, ~0ULL};
  active_block = this;
  blockDim = shape_;
  gridDim = grid_->launch().grid;
  blockIdx = position_in(gridDim, id_);
  context.shared_base = shared_.base();
  context.quiet_until = always_quiet;
  context.quiet_mask = 0;
  context.moment = moment_;
  if (std::exchange(has_run_, true)) return announce(&BlockListener::resumed);
  listening_.clear();
  for (const auto& listener : listeners_) {
    if (listener->started()) listening_.push_back(listener.get());
  }
}

Pause Block::run() {
  take_over_worker();
  pause_ = Pause::none;
  if (interrupted_ != nullptr && !grid_->stopped())
    switch_to(*std::exchange(interrupted_, nullptr), &home_);
  while (pause_ == Pause::none && live_threads_ > 0 && !grid_->stopped()) {
    if (Thread* next = next_thread()) {
      switch_to(*next, &home_);
    } else {
      resolve_standstill();
    }
  }
  pause_ == Pause::none ? finish() : announce(&BlockListener::paused);
  moment_ = context.moment;
  active_block = nullptr;
  return pause_;
}

void Block::finish() {
  for (unsigned warp = 0; in_step_ && warp < warp_count_; ++warp) end_passage(warps_[warp]);
  announce(&BlockListener::ended);
  if (live_threads_ == 0) return;
  for (Thread& thread : threads_) {
    if (thread.stack_top != 0) stacks_.give_back(std::exchange(thread.stack_top, 0));
  }
}

inline void Block::enter(Thread& thread) {
  current_ = &thread;
  threadIdx = thread.index;
  context.thread = thread.id;
  context.mark = thread.result >> Thread::mark_shift;
  if (in_step_) [[unlikely]] {
    context.site = thread.site;
    context.addresses = &addresses_[thread.warp()][0][thread.lane()];
  }
}

inline Thread* Block::next_thread() {
  Warp& warp = *current_warp_;
  if (warp.ready == 0) [[unlikely]]
    return next_thread_slowly();
  const unsigned lane = lowest_lane(warp.ready);
  warp.ready &= warp.ready - 1;
  return &lane_of(warp, lane);
}

[[gnu::noinline]] Thread* Block::next_thread_slowly() {
  ++context.moment;
  for (unsigned tried = 0; tried < warp_count_; ++tried) {
    if (current_warp_->ready == 0 && current_warp_->parked != 0) release_parked(*current_warp_);
    if (current_warp_->ready != 0) return next_thread();
    if (++current_warp_ == warps_.data() + warp_count_) current_warp_ = warps_.data();
  }
  current_warp_ = warps_.data();
  return nullptr;
}

void Block::release_parked(Warp& warp) {
  if (in_step_) end_passage(warp);
  std::uint64_t first = UINT64_MAX;
  unsigned together = 0;
  for_each_lane(warp.parked, [&](unsigned lane) {
    const std::uint64_t position = lane_of(warp, lane).position;
    if (position < first) {
      first = position;
      together = 0;
    }
    if (position == first) together |= 1U << lane;
  });
  warp.parked &= ~together;
  warp.ready = together;
  warp.passing = together;
  for_each_lane(together, [&](unsigned lane) {
    lane_of(warp, lane).result = together;
    if (in_step_) warp.stretch = lane_of(warp, lane).stretch;
  });
}

void Block::end_passage(Warp& warp) {
  if (warp.stretch == nullptr) return;
  announce(&BlockListener::passed, Passage{*std::exchange(warp.stretch, nullptr), number_of(warp),
                                           warp.passing, addresses_[number_of(warp)]});
}

[[gnu::always_inline]] inline unsigned Block::switch_to(Thread& thread, Fiber* from) {
  enter(thread);
  if (thread.stack_top == 0) [[unlikely]]
    return start_thread(thread, from);
  return wb_sim_switch(from, thread.fiber, thread.result);
}

[[gnu::noinline]] unsigned Block::start_thread(Thread& thread, Fiber* from) {
  thread.stack_top = stacks_.take();
  return wb_sim_switch(from, Stacks::start(thread.stack_top, fiber_main));
}

// Returns the thread's result. It is quickest as the last thing that a primitive does.
[[gnu::always_inline]] inline unsigned Block::yield() {
  Thread& self = *current_;
  Thread* next = next_thread();
  if (next == nullptr) return wb_sim_switch(&self.fiber, home_);
  if (next != &self) return switch_to(*next, &self.fiber);
  enter(self);
  return self.result;
}

void Block::interrupt(Pause why) {
  const Site* const site = context.site;
  pause_ = why;
  interrupted_ = current_;
  wb_sim_switch(&current_->fiber, home_);
  context.site = site;
}

void Block::leave_for(Thread* next) {
  next != nullptr ? switch_to(*next, &abandoned_) : wb_sim_switch(&abandoned_, home_);
  __builtin_unreachable();
}

// Threads that end without having waited hand their stack straight to the next.
void Block::fiber_main() {
  Block& block = *active_block;
  const Kernel::Entry entry = block.grid_->entry();
  void* const* const arguments = block.grid_->launch().arguments->values();
  for (;;) {
    Thread& thread = *block.current_;
    thread.idle_polls = thread.polls = thread.committed_groups = 0;
    thread.copies.clear();
    context.returned_early = 0;
    context.addresses = &block.addresses_[thread.warp()][0][thread.lane()];
    entry(arguments);

    const std::uintptr_t stack_top = thread.stack_top;
    block.retire(thread);
    Thread* next = block.next_thread();
    if (next == nullptr || next->stack_top != 0) {
      block.stacks_.give_back(stack_top);
      block.leave_for(next);
    }
    next->stack_top = stack_top;
    block.enter(*next);
  }
}

inline void Block::retire(Thread& thread) {
  thread.returned_early = context.returned_early != 0;
  thread.stack_top = 0;
  current_warp_->live &= ~thread.lane_bit();
  --live_threads_;
}

void Block::end_thread() {
  context.returned_early = 1;
  stacks_.give_back(current_->stack_top);
  retire(*current_);
  leave_for(nullptr);
}

void Block::fail(cudaError_t error, Where where, const char* kind, const std::string& summary,
                 const char* cause) {
  grid_->found(where, 0, [&] {
    return Report{calling_line(where), kind, summary, {grid_->describe(id_, current_->id)}, cause};
  });
  stop_launch(error);
}

void Block::crashed(Where where, std::uintptr_t address) {
  constexpr std::uintptr_t null_reach = 1 << 20;
  if (address < null_reach) {
    fail(cudaErrorIllegalAddress, where, "null pointer", "the launch ends here",
         "Allocate the buffer before the launch, and check that the allocation succeeded.");
  }
  if (current_->stack_top - address < 2 * Stacks::bytes) {
    fail(cudaErrorIllegalAddress, where, "stack overflow", "the launch ends here",
         "A thread has at most 512 KB for its local arrays and its calls.");
  }
  fail(cudaErrorIllegalAddress, where, "out of bounds",
       "an access far from every buffer; the launch ends here",
       "Look for an index that is negative, has overflowed or was never set, or a pointer that "
       "was never set.");
}

void Block::stop_launch(cudaError_t error) {
  grid_->stop(error);
  leave_for(nullptr);
}

// Most threads come to a barrier that others wait at already, with the next lane ready to go on.
[[gnu::always_inline]] inline unsigned Block::plain_barrier() {
  Warp& warp = *current_warp_;
  Thread& self = *current_;
  Thread& next = *(&self + 1);
  const unsigned own = self.lane_bit();
  if (threads_at_barrier_ == 0 || context.site != barrier_site_ ||
      (warp.ready & -warp.ready) != own << 1 || warp.ready == 0 || next.stack_top == 0) [[unlikely]]
    return wait_at_barrier(false);
  self.site = barrier_site_;
  ++threads_at_barrier_;
  warp.at_barrier |= own;
  warp.ready &= warp.ready - 1;
  if (warp.ready >> 2 >= own << 1) {
    // The stacks of a block are more than the CPU's first cache holds.
    const auto* soon = static_cast<const char*>((&next + 2)->fiber);
    __builtin_prefetch(soon);
    __builtin_prefetch(soon + 64);
  }
  enter(next);
  context.returned_early = 0;
  return wb_sim_switch(&self.fiber, next.fiber, next.result);
}

[[gnu::noinline]] unsigned Block::wait_at_barrier(bool predicate) {
  Thread& thread = *current_;
  thread.site = context.site;
  if (threads_at_barrier_++ == 0) barrier_site_ = thread.site;
  barrier_sites_differ_ |= thread.site != barrier_site_;
  barrier_votes_ += static_cast<unsigned>(predicate);
  current_warp_->at_barrier |= thread.lane_bit();
  context.returned_early = 0;
  return yield();
}

[[gnu::noinline]] unsigned Block::barrier(bool predicate) {
  wait_at_barrier(predicate);
  return last_votes_;
}

[[gnu::noinline]] unsigned Block::numbered_barrier(unsigned number, unsigned threads,
                                                   bool predicate, bool waits) {
  Warp& warp = *current_warp_;
  const unsigned votes = collective(WarpOperation::ballot, ~0U, predicate);
  if (current_->lane() == lowest_lane(warp.balloted))
    arrive(number, threads, __builtin_popcount(votes), waits);
  if (warp.held && waits) {
    warp.at_numbered_barrier |= current_->lane_bit();
    yield();
  }
  return warp.votes;
}

void Block::grid_barrier() {
  take_turn();
  at_grid_barrier_ = true;
  barrier(false);
}

[[gnu::noinline]] unsigned Block::refuse_mask(unsigned mask, std::uint64_t value) {
  Thread& thread = *current_;
  grid_->found(where_is(*thread.site), 0, [&] {
    return Report{source_line(where_is(*thread.site)),
                  "wrong warp mask",
                  text("lane ", thread.lane(), " is not in its own mask 0x", std::hex, mask),
                  {grid_->describe(id_, thread.id)},
                  "Exactly the lanes named in the mask must make the call."};
  });
  return thread.result = value;
}

unsigned Block::collective(WarpOperation operation, unsigned mask, std::uint64_t value,
                           std::uintptr_t detail) {
  Thread& thread = *current_;
  thread.site = context.site;
  if ((mask & thread.lane_bit()) == 0) [[unlikely]]
    return refuse_mask(mask, value);
  thread.contribution = {operation, mask, value, detail};
  current_warp_->in_collective |= thread.lane_bit();
  if ((mask & current_warp_->live & ~current_warp_->in_collective) == 0)
    try_to_complete(*current_warp_, thread);
  return yield();
}

// The lanes furthest behind go first: deepest in calls, then earliest in the code.
[[gnu::always_inline]] inline unsigned Block::park(std::uintptr_t frame, std::uint32_t order) {
  current_->position = (frame + Stacks::bytes - current_->stack_top) << 32 | order;
  current_warp_->parked |= current_->lane_bit();
  return yield();
}

unsigned Block::converge(std::uintptr_t frame, std::uint32_t order) {
  const Site* const site = context.site;
  const unsigned lanes = park(frame, order);
  context.site = site;
  return lanes;
}

void Block::begin_stretch(const Stretch& stretch, std::uintptr_t frame) {
  current_->site = context.site;
  current_->stretch = &stretch;
  park(frame, stretch.order);
}

void Block::note_poll(Poll poll) {
  constexpr unsigned patience = 4096;
  constexpr unsigned polls_in_a_turn = 16;
  Thread& thread = *current_;
  if (poll == Poll::wrote) thread.idle_polls = 0;
  if (poll == Poll::read) ++thread.idle_polls;
  if (++thread.polls < patience && thread.idle_polls < polls_in_a_turn) return;
  thread.polls = thread.idle_polls = 0;
  thread.site = context.site;
  announce(&BlockListener::began_waiting_loop);
  clear_stack_below();
  spin();
  context.site = thread.site;
}

[[gnu::noinline]] void Block::spin() {
  current_warp_->spinning |= current_->lane_bit();
  yield();
}

void Block::take_turn() {
  if (!std::exchange(has_turn_, true)) {
    if (grid_->begin_turn(position_)) {
      announce(&BlockListener::resumed);
    } else {
      interrupt(Pause::for_first_turn);
    }
  } else if (grid_->is_youngest_first()) {
    // Its first use of the turn may have drawn its place in a queue.
    if (++turns_taken_ == 1) interrupt(Pause::held_back);
  } else if (grid_->should_give_way(++turns_taken_)) {
    interrupt(Pause::for_others);
  }
}

void Block::note_signal(std::uintptr_t address, bool writes) {
  if (grid_->rehearsal() == nullptr) return;
  Waits& waits = grid_->rehearsal()->waits();
  if (writes) return waits.wrote(id_, address);
  grid_->is_youngest_first() ? waits.polled(id_, address) : waits.read(id_, address);
}

void Block::made_progress(bool shared) {
  shared ? static_cast<void>(++own_progress_) : grid_->made_progress();
}

bool Block::access(const Access& access) {
  if (grid_->rehearsal() != nullptr && access.write && !shared_.contains(access.address) &&
      !current_->owns(access.address) && !grid_->rehearsal()->save(access.address, access.bytes))
    stop_launch(cudaErrorIllegalAddress);
  bool allowed = true;
  for (BlockListener* listener : listening_) allowed &= listener->accessing(access);
  return allowed;
}

}  // namespace wb::sim

unsigned wb_sim_barrier(unsigned number, unsigned threads, int predicate) {
  wb::sim::Block& block = *wb::sim::active_block;
  if (threads != 0) [[unlikely]]
    return block.numbered_barrier(number, threads, predicate != 0, true);
  if (wb::sim::context.site->has(wb::sim::Site::result_unused)) return block.plain_barrier();
  return block.barrier(predicate != 0);
}
