// Shares a launch's blocks among workers, with the same outcome as on one.
//
// Blocks run side by side while they ignore each other, or only add to integers that none of them
// looks at. For anything else a block needs the turn, which passes from block to block in the order
// of the schedule, and stays with one until it ends or waits. A fault found side by side is not
// reported: the launch is undone and repeated in order, so that reports never depend on timing.
#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <random>
#include <set>
#include <string>
#include <tuple>

#include "execution/block.hpp"
#include "execution/children.hpp"
#include "execution/kernel_launch.hpp"
#include "execution/rehearsal.hpp"
#include "settings.hpp"

namespace wb::sim {

class Grid {
 public:
  Grid(const KernelLaunch& launch, const Turn& turn);
  // A rehearsal of the `followed` blocks, which are sorted; if `whole`, the others run too.
  Grid(const KernelLaunch& launch, const Turn& turn, const std::vector<std::uint64_t>& followed,
       bool whole);
  // The longest chain of waits among the launch's first blocks, if they all start and then the
  // youngest that can go on always does. No block then finds news that it could have done without.
  static unsigned chain_of_waits(const KernelLaunch& launch, const Turn& turn);

  void run();
  cudaError_t error() const { return error_; }
  // The launch has been undone, and a new Grid must run it.
  bool must_repeat() const { return must_repeat_; }

  const KernelLaunch& launch() const { return launch_; }
  const Turn& turn() const { return turn_; }
  Rehearsal* rehearsal() { return rehearsal_ ? &*rehearsal_ : nullptr; }
  Kernel::Entry entry() const { return rehearsal_ ? launch_.kernel->trace : launch_.kernel->run; }
  std::uint64_t block_at(std::uint64_t position) const;
  bool follows(std::uint64_t block) const;
  // What the kernel printed and launched. Only the block that has the turn adds to them.
  std::string& output() { return output_; }
  Children& children() { return children_; }

  // A listener's promise to undo the launch's writes, for as long as may_share() holds.
  void make_undoable() { undoable_ = true; }
  bool may_share() const { return may_share_; }
  bool side_by_side() const { return side_by_side_; }
  void repeat_in_order();

  void stop(cudaError_t error);
  bool stopped() const { return stopped_.load(std::memory_order_relaxed); }

  // True if the block has the turn already.
  bool begin_turn(std::uint64_t position);
  // Whether a shuffled schedule lets others in before the block's `count`th use of the turn.
  bool should_give_way(unsigned count) {
    return schedule_.kind == Schedule::shuffled && random_() % (count + 1) == 0;
  }
  bool is_youngest_first() const { return youngest_first_; }
  // Counts whatever might end another block's waiting loop.
  void made_progress() { progress_.store(progress() + 1, std::memory_order_relaxed); }
  std::uint64_t progress() const { return progress_.load(std::memory_order_relaxed); }

  std::string describe(std::uint64_t block, unsigned thread) const {
    return launch_.describe(block, thread);
  }

  // Reports a finding at one or two places; `describe` is called only for the first.
  template <class Describe>
  void found(Where where, Where other, Describe describe, Severity severity = Severity::error) {
    static const char kind = 0;
    found({&kind, where, other}, std::cref(describe), severity);
  }

 private:
  using FindingKey = std::tuple<const void*, Where, Where>;
  using Time = std::chrono::steady_clock::time_point;
  static constexpr std::uint64_t nobody = UINT64_MAX;

  struct Waiter {
    Block* block;
    Pause why;
    std::uint64_t seen;  // the progress, or the grid barriers passed
  };

  void found(const FindingKey& key, const std::function<Report()>& describe, Severity severity);
  void work();
  void block_stopped(Block& block, Pause why);
  void decide_on_sharing();
  bool can_go_on(const Waiter& waiter) const;
  void pass_turn(bool prefer_new_block);
  void pass_turn_to_youngest();
  void show_progress();

  const KernelLaunch& launch_;
  const Turn& turn_;
  Schedule schedule_;
  const std::vector<std::uint64_t>* followed_ = nullptr;
  std::optional<Rehearsal> rehearsal_;
  std::uint64_t positions_;
  std::uint64_t stride_ = 1;
  std::uint64_t first_block_ = 0;
  std::uint64_t most_resident_;
  std::minstd_rand random_;
  bool youngest_first_ = false;
  bool may_share_ = false;
  bool side_by_side_ = false;
  bool undoable_ = false;
  std::atomic<bool> must_repeat_ = false;
  std::atomic<bool> stopped_ = false;
  cudaError_t error_ = cudaSuccess;
  std::string output_;
  Children children_;
  Time began_ = std::chrono::steady_clock::now();
  std::optional<Time> first_turn_;
  std::chrono::seconds next_progress_{5};

  alignas(64) std::atomic<std::uint64_t> progress_ = 0;
  std::mutex mutex_;
  std::condition_variable changed_;
  unsigned extra_workers_ = 0;
  std::uint64_t next_position_ = 0;  // to start
  std::uint64_t frontier_ = 0;       // to get its first turn
  std::atomic<std::uint64_t> holder_ = nobody;
  std::set<std::uint64_t> ended_early_;  // before their turn came
  std::deque<Waiter> waiting_;
  std::uint64_t blocks_at_barrier_ = 0;
  std::uint64_t barriers_passed_ = 0;

  std::mutex findings_mutex_;
  std::map<FindingKey, std::size_t> findings_;
};

}  // namespace wb::sim
