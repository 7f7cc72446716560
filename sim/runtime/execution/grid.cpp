#include "execution/grid.hpp"

#include <algorithm>
#include <chrono>

#include "execution/block.hpp"
#include "execution/workers.hpp"
#include "settings.hpp"

namespace wb::sim {

Grid::Grid(const KernelLaunch& launch, const Turn& turn) : launch_(launch) {
  if (settings().checks) checks_.emplace(launch, turn);
  if (!settings().profile.empty()) counts_.emplace(launch);
}

bool Grid::is_worth_sharing(std::chrono::nanoseconds first_block) const {
  constexpr std::chrono::microseconds cost_of_waking(300);
  return !in_turns_ && first_block * (launch_.blocks() - 1) > cost_of_waking;
}

bool Grid::run() {
  const bool may_share =
      settings().workers > 1 && launch_.blocks() > 2 && !launch_.kernel->runs_in_order;
  if (checks_) checks_->keep_copies(may_share);
  // The first block runs alone, and shows what kind of kernel this is.
  const auto start = std::chrono::steady_clock::now();
  bool more = run_next_block();
  if (more && may_share && is_worth_sharing(std::chrono::steady_clock::now() - start)) {
    const std::lock_guard lock(mutex_);
    side_by_side_ = true;
    while (running_ < std::min<std::uint64_t>(settings().workers, launch_.blocks() - 1))
      add_worker();
  } else if (more && checks_) {
    checks_->keep_copies(false);
  }
  while (more) more = run_next_block();
  {
    std::unique_lock lock(mutex_);
    all_done_.wait(lock, [&] { return extra_workers_ == 0; });
  }

  if (checks_)
    checks_->peeks().settle(
        [&](auto pc, auto other_pc, const auto& describe) { found(pc, other_pc, describe); });
  if (must_repeat_) {
    checks_->roll_back();
    launch_.kernel->runs_in_order = true;
    return false;
  }
  if (checks_) checks_->finish();
  if (counts_) counts_->add_to_profile();
  return true;
}

void Grid::repeat_in_order() {
  if (side_by_side_ && checks_) must_repeat_ = stopped_ = true;
}

// False once this worker has left the grid.
bool Grid::run_next_block() {
  const std::uint64_t block = next_block_++;
  const bool ran = block < launch_.blocks() && !stopped();
  if (ran) Block::of_this_worker().run(*this, block);
  if (ran && !in_turns_) return true;

  const std::lock_guard lock(mutex_);
  if (ran) made_progress();
  if (ran && running_ == 1 && waiting_.empty()) return true;
  if (--running_ == 0) pass_turn(false);
  return false;
}

void Grid::work() {
  while (run_next_block()) {
  }
  const std::lock_guard lock(mutex_);
  if (--extra_workers_ == 0) all_done_.notify_one();
}

void Grid::add_worker() {
  ++running_;
  ++extra_workers_;
  start_worker([this] { work(); });
}

void Grid::stop(cudaError_t error) {
  const std::lock_guard lock(mutex_);
  if (!stopped_.exchange(true)) error_ = error;
}

bool Grid::can_go_on(const Waiter& waiter) const {
  return !waiter.stuck || waiter.progress_seen != progress() || stopped();
}

// Called with the lock held, when no block is running.
void Grid::pass_turn(bool prefer_new_block) {
  auto next = std::min_element(waiting_.begin(), waiting_.end(), [](Waiter* a, Waiter* b) {
    return std::pair(!a->first_turn, a->block) < std::pair(!b->first_turn, b->block);
  });
  if (next == waiting_.end() || !(*next)->first_turn) {
    next = std::find_if(waiting_.begin(), waiting_.end(),
                        [&](Waiter* waiter) { return can_go_on(*waiter); });
    const bool can_start =
        next_block_ < launch_.blocks() && waiting_.size() < limits::resident_blocks && !stopped();
    if (can_start && (prefer_new_block || next == waiting_.end())) return add_worker();
  }
  if (waiting_.empty()) return;
  if (next == waiting_.end()) {
    next = std::min_element(waiting_.begin(), waiting_.end(),
                            [](Waiter* a, Waiter* b) { return a->block < b->block; });
    (*next)->deadlocked = true;
  }
  ++running_;
  (*next)->may_run = true;
  (*next)->wake.notify_one();
  waiting_.erase(next);
}

bool Grid::wait(Waiter& waiter) {
  std::unique_lock lock(mutex_);
  in_turns_ = true;
  waiting_.push_back(&waiter);
  if (--running_ == 0) pass_turn(true);
  waiter.wake.wait(lock, [&] { return waiter.may_run; });
  return !waiter.deadlocked;
}

void Grid::wait_for_turn(std::uint64_t block) {
  Waiter waiter{block, true, false, 0};
  wait(waiter);
}

bool Grid::let_others_run(std::uint64_t block, bool stuck) {
  Waiter waiter{block, false, stuck, progress()};
  return wait(waiter);
}

bool Grid::wait_at_barrier(std::uint64_t block) {
  const std::uint64_t passed = barriers_passed_;
  if (++blocks_at_barrier_ == launch_.blocks()) {
    blocks_at_barrier_ = 0;
    ++barriers_passed_;
    if (checks_) checks_->pass_grid_barrier();
    made_progress();
    // Go last, so that the blocks leave in the order in which they came.
    return let_others_run(block, false);
  }
  while (barriers_passed_ == passed && !stopped()) {
    if (!let_others_run(block, true)) return false;
  }
  return true;
}

void Grid::found(const FindingKey& key, const std::function<Report()>& describe) {
  const std::lock_guard lock(mutex_);
  if (const auto known = findings_.find(key); known != findings_.end())
    return count_repeat(known->second);
  if (side_by_side_ && checks_) return repeat_in_order();
  const Report report = describe();
  findings_[key] = publish(report);
  if (report.severity == Severity::error) in_turns_ = true;
}

}  // namespace wb::sim
