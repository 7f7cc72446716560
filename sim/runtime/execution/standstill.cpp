// What happens when no thread of a block can run: a barrier opens, waiting loops get another
// round, other blocks get a turn, or the program is at fault.
#include <algorithm>
#include <string_view>

#include "execution/block.hpp"
#include "execution/grid.hpp"
#include "reports/report.hpp"

namespace wb::sim {

void Block::resolve_standstill() {
  if (threads_at_barrier_ == live_threads_) return release_barrier();
  if (resolve_collectives(false)) return;
  const auto has_spinners = [](const Warp& warp) { return warp.spinning != 0; };
  if (std::any_of(warps_.begin(), warps_.begin() + warp_count_, has_spinners))
    return wake_spinners();
  resolve_collectives(true);
}

void Block::release_barrier() {
  const auto waiting = [](const Warp& warp) { return warp.at_barrier != 0; };
  const Warp& first_warp = *std::find_if(warps_.begin(), warps_.end(), waiting);
  const Thread& first = lane_of(first_warp, lowest_lane(first_warp.at_barrier));
  if (checking_ && (barrier_sites_differ_ || live_threads_ < thread_count_)) check_barrier(first);
  if (profiling_) ++counters_.at(first.waiting_at.pc).barriers;
  if (checking_) checker_.barrier();
  if (std::exchange(at_grid_barrier_, false)) {
    if (!grid_->wait_at_barrier(id_)) report_deadlock(first);
    if (checking_) checker_.resume();
  }
  last_votes_ = {barrier_votes_, static_cast<int>(threads_at_barrier_)};
  threads_at_barrier_ = barrier_votes_ = 0;
  barrier_sites_differ_ = false;
  for (unsigned warp = 0; warp < warp_count_; ++warp) {
    warps_[warp].ready = std::exchange(warps_[warp].at_barrier, 0);
  }
}

void Block::check_barrier(const Thread& first) {
  for (unsigned id = 0; id < thread_count_; ++id) {
    Thread& other = threads_[id];
    const bool ended = other.stack_top == 0;
    const bool elsewhere =
        other.barrier_site != first.barrier_site && other.waiting_at.pc != first.waiting_at.pc;
    if (ended ? other.returned_early : !elsewhere) continue;
    grid_->found(first.waiting_at.pc, ended ? 0 : other.waiting_at.pc, [&] {
      const SourceLine second = ended ? SourceLine{} : source_line(other.waiting_at.pc);
      return Report{
          source_line(first.waiting_at.pc),
          "divergent barrier",
          "not every thread of the block reaches this barrier",
          {text(grid_->describe(id_, first.id), " waits here"),
           ended ? text("thread ", other.index, " went round it and ran to the end of the kernel")
                 : text("thread ", other.index, " waits at another barrier, ", second)},
          "Move the barrier out of any condition or loop that depends on the thread.",
          Severity::error,
          second};
    });
    return;
  }
}

// Lanes that have ended since the others arrived are not waited for. By force: lanes that are
// waited for will never come, so say so and go on without them.
bool Block::resolve_collectives(bool by_force) {
  bool resolved = false;
  for (unsigned index = 0; index < warp_count_; ++index) {
    Warp& warp = warps_[index];
    for_each_lane(warp.in_collective, [&](unsigned lane) {
      const Thread& thread = lane_of(warp, lane);
      if ((warp.in_collective & thread.lane_bit()) == 0) return;
      if (!by_force) {
        resolved |= try_to_complete(warp, thread);
        return;
      }
      unsigned present = 0;
      for_each_lane(warp.in_collective & thread.mask, [&](unsigned other) {
        if (lane_of(warp, other).waiting_at.pc == thread.waiting_at.pc) present |= 1U << other;
      });
      grid_->found(thread.waiting_at.pc, 0, [&] {
        return Report{
            source_line(thread.waiting_at.pc),
            "divergent warp operation",
            text("deadlock: the mask 0x", std::hex, thread.mask,
                 " names lanes that never make this call with it"),
            {grid_->describe(id_, thread.id), text("lanes that arrived: 0x", std::hex, present)},
            "Let every lane of the mask make the call, or get the mask from __ballot_sync before "
            "the branch."};
      });
      complete(warp, present);
    });
  }
  return resolved;
}

// A suspended thread's whole state, registers included, is on its stack.
std::uint64_t Block::fingerprint() const {
  std::uint64_t sum = 0;
  for (unsigned id = 0; id < thread_count_; ++id) {
    const Thread& thread = threads_[id];
    if (thread.stack_top == 0) continue;
    const std::string_view stack(static_cast<const char*>(thread.context),
                                 thread.stack_top - address_of(thread.context));
    sum = sum * 31 + std::hash<std::string_view>()(stack);
  }
  return sum;
}

// A loop that merely polls as it works keeps changing state. One that comes back to the same state,
// with no flag changed meanwhile, can only be freed by another block.
void Block::wake_spinners() {
  constexpr std::uint64_t rounds_in_a_turn = 256;
  constexpr std::uint64_t rounds_compared = 24;
  const std::uint64_t round = spin_rounds_++ % rounds_in_a_turn;
  if (std::exchange(progress_seen_, grid_->progress()) != grid_->progress() || round == 0) {
    fingerprints_.clear();
  }
  bool stuck = false;
  if (round < rounds_compared) {
    const std::uint64_t state = fingerprint();
    stuck = std::count(fingerprints_.begin(), fingerprints_.end(), state) != 0;
    fingerprints_.push_back(state);
  }
  if (stuck || round == rounds_in_a_turn - 1) {
    spin_rounds_ = 0;
    has_turn_ = true;
    if (checking_) checker_.pause();
    const bool may_go_on = grid_->let_others_run(id_, stuck);
    if (checking_) checker_.resume();
    if (!may_go_on) {
      const auto spinning = [](const Warp& warp) { return warp.spinning != 0; };
      const Warp& warp = *std::find_if(warps_.begin(), warps_.end(), spinning);
      report_deadlock(lane_of(warp, lowest_lane(warp.spinning)));
    }
  }
  for (unsigned warp = 0; warp < warp_count_; ++warp) {
    warps_[warp].ready = std::exchange(warps_[warp].spinning, 0);
  }
}

void Block::report_deadlock(const Thread& waiting) {
  grid_->found(waiting.waiting_at.pc, 0, [&] {
    return Report{
        source_line(waiting.waiting_at.pc),
        "deadlock",
        "this thread waits for something that no running thread will do",
        {grid_->describe(id_, waiting.id)},
        "Check that the flag is set or the lock released on every path, and that no block "
        "waits for one that cannot start until it ends."};
  });
  grid_->stop(cudaErrorLaunchTimeout);
}

}  // namespace wb::sim
