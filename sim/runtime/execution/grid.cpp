#include "execution/grid.hpp"

#include <algorithm>
#include <chrono>

#include "execution/block.hpp"
#include "execution/workers.hpp"
#include "settings.hpp"

namespace wb::sim {

Grid::Grid(const KernelLaunch& launch) : launch_(launch) {}

cudaError_t Grid::run() {
  // The first block runs alone, and shows whether waking other workers is worth it.
  constexpr std::chrono::microseconds worth_sharing(300);
  const auto start = std::chrono::steady_clock::now();
  bool more = run_next_block();
  if (more && !in_turns_ &&
      (std::chrono::steady_clock::now() - start) * (launch_.blocks() - 1) > worth_sharing) {
    const std::lock_guard lock(mutex_);
    while (running_ < std::min<std::uint64_t>(settings().workers, launch_.blocks() - 1))
      add_worker();
  }
  while (more) more = run_next_block();
  std::unique_lock lock(mutex_);
  all_done_.wait(lock, [&] { return extra_workers_ == 0; });
  return error_;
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
    made_progress();
    // Go last, so that the blocks leave in the order in which they came.
    return let_others_run(block, false);
  }
  while (barriers_passed_ == passed && !stopped()) {
    if (!let_others_run(block, true)) return false;
  }
  return true;
}

std::string Grid::describe(std::uint64_t block, unsigned thread) const {
  return text("kernel `", launch_.kernel->name, "`, block ", position_in(launch_.grid, block),
              ", thread ", position_in(launch_.block, thread));
}

void Grid::found(const FindingKey& key, const std::function<Report()>& describe) {
  const std::lock_guard lock(mutex_);
  if (const auto known = findings_.find(key); known != findings_.end())
    return count_repeat(known->second);
  findings_[key] = publish(describe());
}

}  // namespace wb::sim
