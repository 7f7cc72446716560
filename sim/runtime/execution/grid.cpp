#include "execution/grid.hpp"

#include <algorithm>
#include <cstdio>
#include <numeric>
#include <unordered_map>

#include "card.hpp"
#include "execution/workers.hpp"

namespace wb::sim {

Grid::Grid(const KernelLaunch& launch, const Turn& turn)
    : launch_(launch),
      turn_(turn),
      schedule_(settings().schedule),
      positions_(launch.blocks()),
      most_resident_(card().multiprocessors * launch.occupancy().blocks),
      random_(schedule_.seed + launch.number + 1),
      may_share_(settings().workers > 1 && positions_ > 2 &&
                 !launch.kernel->has(Kernel::runs_in_order)) {
  // NVIDIA's own libraries count on the order in which its GPUs start blocks.
  if (launch.kernel->has(Kernel::of_library)) schedule_ = {};
  if (schedule_.kind != Schedule::shuffled) return;
  random_.discard(3);  // its first numbers follow the seed closely
  first_block_ = random_() % positions_;
  do stride_ = random_() % positions_ + 1;
  while (std::gcd(stride_, positions_) != 1);
}

Grid::Grid(const KernelLaunch& launch, const Turn& turn, const std::vector<std::uint64_t>& followed,
           bool whole)
    : Grid(launch, turn) {
  schedule_ = {};
  may_share_ = false;
  followed_ = &followed;
  rehearsal_.emplace();
  if (!whole) positions_ = followed.size();
}

unsigned Grid::chain_of_waits(const KernelLaunch& launch, const Turn& turn) {
  const std::vector<std::uint64_t> none;
  Grid grid(launch, turn, none, true);
  grid.youngest_first_ = true;
  grid.positions_ = std::min(grid.positions_, Waits::most_blocks);
  grid.pass_turn(true);
  grid.work();
  return grid.rehearsal_->waits().longest_chain();
}

std::uint64_t Grid::block_at(std::uint64_t position) const {
  if (youngest_first_) return position;
  if (positions_ < launch_.blocks()) return (*followed_)[position];
  if (schedule_.kind == Schedule::forward) return position;
  if (schedule_.kind == Schedule::reverse) return positions_ - 1 - position;
  return (first_block_ + static_cast<__uint128_t>(position) * stride_) % positions_;
}

bool Grid::follows(std::uint64_t block) const {
  return followed_ != nullptr && std::ranges::binary_search(*followed_, block);
}

void Grid::run() {
  announce(&Listener::grid_started, *this);
  pass_turn(true);
  work();
  {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return extra_workers_ == 0; });
  }
  announce(&Listener::grid_ended, *this);
  if (must_repeat_) launch_.kernel->flags |= Kernel::runs_in_order;
}

// A paused block stays with its worker, since compiled code may keep the worker's addresses.
void Grid::work() {
  constexpr std::size_t most_ahead = 2;
  Worker& worker = Worker::current();
  std::unordered_map<std::uint64_t, Block*> paused;
  std::unique_lock lock(mutex_);
  for (;;) {
    const bool can_start = next_position_ < positions_ && !stopped();
    const auto resumable = stopped() ? paused.begin() : paused.find(holder_);
    Block* block = nullptr;
    std::optional<std::uint64_t> position;
    if (resumable != paused.end()) {
      block = resumable->second;
      paused.erase(resumable);
    } else if (can_start &&
               (holder_ == next_position_ || (side_by_side_ && paused.size() < most_ahead))) {
      position = next_position_++;
    } else if (!can_start && paused.empty()) {
      return;
    } else {
      changed_.wait(lock);
      continue;
    }

    lock.unlock();
    if (position) (block = worker.take_block())->start(*this, *position);
    const Pause why = block->run();
    lock.lock();
    block_stopped(*block, why);
    if (why == Pause::none) {
      worker.give_back(block);
    } else {
      paused[block->position()] = block;
    }
  }
}

void Grid::block_stopped(Block& block, Pause why) {
  if (stopped()) return changed_.notify_all();
  if (why == Pause::for_first_turn) return;
  if (why == Pause::none) {
    show_progress();
    if (may_share_ && !side_by_side_) decide_on_sharing();
    if (block.position() != holder_)
      return static_cast<void>(ended_early_.insert(block.position()));
    made_progress();
  } else {
    if (!side_by_side_) may_share_ = false;
    waiting_.push_back(
        {&block, why, why == Pause::at_grid_barrier ? barriers_passed_ : progress()});
    if (why == Pause::at_grid_barrier && ++blocks_at_barrier_ == positions_) {
      blocks_at_barrier_ = 0;
      ++barriers_passed_;
      announce(&Listener::passed_grid_barrier);
      show_progress();
    }
  }
  pass_turn(why != Pause::none);
  changed_.notify_all();
}

// The first block has run alone, and shown what kind of kernel this is.
void Grid::decide_on_sharing() {
  constexpr std::chrono::microseconds cost_of_waking(300);
  constexpr std::chrono::microseconds cost_of_a_turn(20);
  const Time now = std::chrono::steady_clock::now();
  const auto alone = first_turn_.value_or(now) - began_;
  may_share_ = alone * (positions_ - 1) > cost_of_waking &&
               (!first_turn_ || (alone > cost_of_a_turn && 3 * alone > now - began_));
  if (!may_share_) return;
  side_by_side_ = true;
  while (extra_workers_ + 1 < std::min<std::uint64_t>(settings().workers, positions_ - 1)) {
    ++extra_workers_;
    start_worker([this] {
      work();
      const std::lock_guard lock(mutex_);
      --extra_workers_;
      changed_.notify_all();
    });
  }
}

bool Grid::begin_turn(std::uint64_t position) {
  if (position == 0) first_turn_ = std::chrono::steady_clock::now();
  return holder_ == position;
}

bool Grid::can_go_on(const Waiter& waiter) const {
  if (waiter.why == Pause::at_grid_barrier) return waiter.seen != barriers_passed_;
  return waiter.why != Pause::stuck || waiter.seen != progress();
}

// It gives up once the blocks wait for one that is not among them, or only keep each other busy.
void Grid::pass_turn_to_youngest() {
  constexpr std::uint64_t most_progress = 1 << 16;
  if (frontier_ < positions_) return static_cast<void>(holder_ = frontier_++);
  std::ranges::sort(waiting_, std::greater(), [](auto& w) { return w.block->position(); });
  const auto next = std::ranges::find_if(waiting_, [&](const Waiter& waiter) {
    return waiter.why == Pause::held_back || waiter.seen != progress();
  });
  if (next == waiting_.end() || progress() > most_progress) return stop(cudaErrorLaunchTimeout);
  holder_ = next->block->position();
  if (next->why != Pause::stuck) rehearsal_->waits().forget_polls(next->block->id());
  waiting_.erase(next);
}

void Grid::pass_turn(bool prefer_new_block) {
  if (youngest_first_) return pass_turn_to_youngest();
  // A shuffled schedule keeps this many blocks under way.
  constexpr std::size_t most_interleaved = 8;
  for (;; prefer_new_block = false) {
    if (schedule_.kind == Schedule::shuffled && !waiting_.empty()) {
      prefer_new_block = waiting_.size() < most_interleaved && random_() % 4 != 0;
      std::swap(waiting_.front(), waiting_[random_() % waiting_.size()]);
    }
    const bool can_start = frontier_ < positions_ && waiting_.size() < most_resident_;
    const auto next = can_start && prefer_new_block
                          ? waiting_.end()
                          : std::ranges::find_if(waiting_, [&](auto& w) { return can_go_on(w); });
    if (next != waiting_.end()) {
      holder_ = next->block->position();
      waiting_.erase(next);
      return;
    }
    if (!can_start) break;
    if (ended_early_.erase(frontier_++) != 0) continue;
    holder_ = frontier_ - 1;
    return;
  }
  holder_ = nobody;
  if (waiting_.empty()) return;
  std::ranges::min(waiting_, {}, [](const Waiter& waiter) {
    return waiter.block->position();
  }).block->report_deadlock();
}

void Grid::show_progress() {
  if (std::chrono::steady_clock::now() - began_ < next_progress_) return;
  const std::string done = launch_.cooperative
                               ? text("passed ", counted(barriers_passed_, "grid barrier"))
                               : text("done ", 100 * frontier_ / positions_, "% of its blocks");
  std::fputs(
      text("simulator: after ", next_progress_.count(), " s, ", rehearsal_ ? "the count of " : "",
           "kernel `", launch_.kernel->name, "` has ", done, '\n')
          .c_str(),
      stderr);
  next_progress_ *= 2;
}

void Grid::repeat_in_order() {
  if (side_by_side_ && undoable_) must_repeat_ = stopped_ = true;
}

void Grid::stop(cudaError_t error) {
  if (!stopped_.exchange(true)) error_ = error;
}

void Grid::found(const FindingKey& key, const std::function<Report()>& describe,
                 Severity severity) {
  if (rehearsal_ || must_repeat_) return;
  const std::lock_guard lock(findings_mutex_);
  if (const auto known = findings_.find(key); known != findings_.end())
    return count_repeat(known->second);
  if (severity == Severity::error) {
    if (side_by_side_ && undoable_) return repeat_in_order();
    may_share_ = false;
  }
  Report report = describe();
  report.severity = severity;
  if (report.where.line == 0) report.where = launch_.line();
  // Most findings name the running thread, and no other.
  if (report.threads.empty() && active_block != nullptr &&
      std::ranges::count(report.details, this->describe(active_block->id(), context.thread)) != 0)
    report.threads = {launch_.participant(active_block->id(), context.thread, report.where)};
  if (schedule_.kind != Schedule::forward && severity == Severity::error) {
    report.details.push_back(
        text("the blocks ran as with WB_SIM_ORDER=",
             schedule_.kind == Schedule::reverse ? "reverse" : std::to_string(schedule_.seed)));
  }
  findings_[key] = publish(report);
}

}  // namespace wb::sim
