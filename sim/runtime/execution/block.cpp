#include "execution/block.hpp"

#include <cstring>
#include <mutex>

#include "checks/signals.hpp"
#include "execution/grid.hpp"
#include "reports/report.hpp"
#include "settings.hpp"

extern "C" {
[[gnu::tls_model("initial-exec")]] __thread uint3 threadIdx, blockIdx, blockDim, gridDim;
}

namespace wb::sim {

__thread Block* active_block = nullptr;

namespace {

// Blocks outlive their workers and pass to new ones: a kernel may call exit() on one's stack.
struct SpareBlocks {
  std::mutex mutex;
  std::vector<Block*> blocks;
};

__thread Block* worker_block = nullptr;

struct BlockLoan {
  ~BlockLoan() {
    SpareBlocks& spare = immortal<SpareBlocks>();
    const std::lock_guard lock(spare.mutex);
    spare.blocks.push_back(worker_block);
  }
};

// Leaves nothing of earlier calls in the frames that Block::fingerprint is about to read.
[[gnu::noinline]] void clear_stack_below() {
  char unused[1024];
  explicit_bzero(unused, sizeof unused);
}

}  // namespace

Block& Block::of_this_worker() {
  if (worker_block == nullptr) {
    static thread_local BlockLoan loan;
    SpareBlocks& spare = immortal<SpareBlocks>();
    const std::lock_guard lock(spare.mutex);
    if (spare.blocks.empty()) spare.blocks.push_back(new Block);
    worker_block = spare.blocks.back();
    spare.blocks.pop_back();
    use_signal_stack(worker_block->signal_stack_.data(), signal_stack_bytes);
  }
  return *worker_block;
}

void DeviceCall::called_on_host() {
  publish({calling_line(caller()),
           "device function on the host",
           "only a kernel may call this",
           {},
           "Launch the kernel with <<<grid, block>>>; nvcc would refuse this call."});
  std::exit(1);
}

void Block::start(Grid& grid, std::uint64_t id) {
  const uint3 shape = grid.launch().block;
  grid_ = &grid;
  id_ = id;
  live_threads_ = shape.x * shape.y * shape.z;
  if (thread_count_ != live_threads_ || blockDim.x != shape.x || blockDim.y != shape.y) {
    thread_count_ = live_threads_;
    for (unsigned thread = 0; thread < thread_count_; ++thread) {
      threads_[thread].id = thread;
      threads_[thread].index = position_in(shape, thread);
    }
  }
  blockDim = shape;
  gridDim = grid.launch().grid;
  blockIdx = position_in(gridDim, id);
  warp_count_ = (thread_count_ + limits::warp_lanes - 1) / limits::warp_lanes;
  for (unsigned warp = 0; warp < warp_count_; ++warp) {
    const unsigned lanes = std::min(thread_count_ - warp * limits::warp_lanes, limits::warp_lanes);
    const unsigned all = ~0U >> (limits::warp_lanes - lanes);
    warps_[warp] = {.live = all, .ready = all};
  }
  current_warp_ = warps_.data();
  threads_at_barrier_ = barrier_votes_ = 0;
  barrier_sites_differ_ = at_grid_barrier_ = has_turn_ = false;
  checking_ = grid.checks() != nullptr;
  profiling_ = grid.counts() != nullptr;
  in_step_ = profiling_ && grid.counts()->samples(id);
  checker_.start_block(grid, !in_step_);
  spin_rounds_ = 0;
  fingerprints_.clear();
  shared_.start_block(grid.launch().shared_bytes);
}

void Block::run(Grid& grid, std::uint64_t id) {
  start(grid, id);
  while (live_threads_ > 0 && !grid.stopped()) {
    if (Thread* next = next_thread()) {
      switch_context(home_, context_of(*next));
    } else {
      resolve_standstill();
    }
  }
  finish();
}

void Block::finish() {
  if (checking_) checker_.finish_block();
  if (profiling_) grid_->counts()->add(counters_.take());
  for (unsigned thread = 0; live_threads_ > 0 && thread < thread_count_; ++thread) {
    if (threads_[thread].stack_top != 0)
      stacks_.give_back(std::exchange(threads_[thread].stack_top, 0));
  }
}

inline void Block::enter(Thread& thread) {
  current_ = &thread;
  threadIdx = thread.index;
  checker_.enter_thread(thread.id);
}

inline Thread* Block::next_thread() {
  Warp& warp = *current_warp_;
  if (warp.ready == 0) return next_thread_slowly();
  const unsigned lane = lowest_lane(warp.ready);
  warp.ready &= warp.ready - 1;
  return &lane_of(warp, lane);
}

Thread* Block::next_thread_slowly() {
  for (unsigned tried = 0; tried < warp_count_; ++tried) {
    if (current_warp_->ready == 0 && current_warp_->parked != 0) release_parked(*current_warp_);
    if (current_warp_->ready != 0) return next_thread();
    if (++current_warp_ == warps_.data() + warp_count_) current_warp_ = warps_.data();
  }
  current_warp_ = warps_.data();
  return nullptr;
}

// The lanes furthest behind go first: deepest in calls, then earliest in the code.
void Block::release_parked(Warp& warp) {
  std::pair<std::uintptr_t, std::uintptr_t> first{UINTPTR_MAX, UINTPTR_MAX};
  for_each_lane(warp.parked, [&](unsigned lane) {
    const Thread& thread = lane_of(warp, lane);
    const std::pair position{thread.waiting_at.frame - thread.stack_top, thread.waiting_at.pc};
    if (position < first) {
      first = position;
      warp.converged = 0;
    }
    if (position == first) warp.converged |= 1U << lane;
  });
  warp.parked &= ~warp.converged;
  warp.ready = warp.converged;
}

inline Context Block::context_of(Thread& thread) {
  enter(thread);
  if (thread.stack_top != 0) return thread.context;
  thread.stack_top = stacks_.take();
  return Stacks::start(thread.stack_top, fiber_main);
}

inline void Block::yield() {
  Thread& self = *current_;
  Thread* next = next_thread();
  if (next != &self) switch_context(self.context, next == nullptr ? home_ : context_of(*next));
}

void Block::leave_for(Context next) {
  Context never_resumed = nullptr;
  switch_context(never_resumed, next);
  __builtin_unreachable();
}

// Threads that end without having waited hand their stack straight to the next.
void Block::fiber_main(Transfer from) {
  keep_previous(from);
  Block& block = *worker_block;
  const Call& call = block.grid_->call();
  for (;;) {
    Thread& thread = *block.current_;
    thread.returned_early = false;
    thread.idle_polls = thread.polls = thread.committed_groups = 0;
    thread.copies.clear();
    thread.local_arrays = nullptr;
    active_block = &block;
    call.run(call.closure);
    active_block = nullptr;

    const std::uintptr_t stack_top = thread.stack_top;
    block.retire(thread);
    Thread* next = block.next_thread();
    if (next == nullptr || next->stack_top != 0) {
      block.stacks_.give_back(stack_top);
      block.leave_for(next == nullptr ? block.home_ : block.context_of(*next));
    }
    next->stack_top = stack_top;
    block.enter(*next);
  }
}

inline void Block::retire(Thread& thread) {
  thread.stack_top = 0;
  current_warp_->live &= ~thread.lane_bit();
  --live_threads_;
}

void Block::abandon_thread() {
  current_->returned_early = true;
  stacks_.give_back(current_->stack_top);
  retire(*current_);
  leave_for(home_);
}

void Block::fail(cudaError_t error, std::uintptr_t pc, const char* kind, const std::string& summary,
                 const char* cause) {
  grid_->found(pc, 0, [&] {
    return Report{calling_line(pc), kind, summary, {grid_->describe(id_, current_->id)}, cause};
  });
  stop_launch(error);
}

void Block::stop_launch(cudaError_t error) {
  grid_->stop(error);
  leave_for(home_);
}

BarrierVotes Block::barrier(int site, bool predicate, CallSite at) {
  Thread& thread = *current_;
  thread.waiting_at.pc = at.pc;
  thread.barrier_site = site;
  thread.returned_early = false;
  if (threads_at_barrier_++ == 0) barrier_site_ = site;
  barrier_sites_differ_ |= site != barrier_site_;
  barrier_votes_ += static_cast<int>(predicate);
  current_warp_->at_barrier |= thread.lane_bit();
  yield();
  return last_votes_;
}

void Block::grid_barrier(CallSite at) {
  take_turn();
  at_grid_barrier_ = true;
  barrier(0, false, at);
}

std::uint64_t Block::collective(WarpOperation operation, unsigned mask, std::uint64_t value,
                                unsigned source, CallSite at) {
  Thread& thread = *current_;
  if ((mask & thread.lane_bit()) == 0) {
    grid_->found(at.pc, 0, [&] {
      return Report{calling_line(at.pc),
                    "wrong warp mask",
                    text("lane ", thread.lane(), " is not in its own mask 0x", std::hex, mask),
                    {grid_->describe(id_, thread.id)},
                    "Exactly the lanes named in the mask must make the call."};
    });
    return value;
  }
  thread.operation = operation;
  thread.mask = mask;
  thread.value = value;
  thread.source = source;
  thread.waiting_at = at;
  current_warp_->in_collective |= thread.lane_bit();
  try_to_complete(*current_warp_, thread);
  yield();
  return thread.result;
}

unsigned Block::converge(CallSite at) {
  current_->waiting_at = at;
  current_warp_->parked |= current_->lane_bit();
  yield();
  return current_warp_->converged;
}

void Block::note_poll(Poll poll, CallSite at) {
  constexpr unsigned patience = 4096;
  constexpr unsigned polls_in_a_turn = 16;
  Thread& thread = *current_;
  if (poll == Poll::wrote) thread.idle_polls = 0;
  if (poll == Poll::read) ++thread.idle_polls;
  if (++thread.polls < patience && thread.idle_polls < polls_in_a_turn) return;
  thread.polls = thread.idle_polls = 0;
  thread.waiting_at = at;
  checker_.note_waiting_loop();
  clear_stack_below();
  spin();
}

[[gnu::noinline]] void Block::spin() {
  current_warp_->spinning |= current_->lane_bit();
  yield();
}

void Block::take_turn() {
  if (has_turn_) return;
  has_turn_ = true;
  grid_->wait_for_turn(id_);
  if (grid_->stopped()) leave_for(home_);
  if (checking_) checker_.resume();
}

}  // namespace wb::sim
