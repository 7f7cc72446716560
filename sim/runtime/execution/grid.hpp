// Shares a launch's blocks among workers, with the same outcome as running them in order.
//
// Blocks run side by side only while they ignore each other. Once one uses a global atomic or
// volatile, or prints, they take turns: one runs until it ends or waits. A waiting block keeps its
// worker, and with it its shared memory. A fault found side by side is not reported: the launch is
// undone and repeated in order, so that reports never depend on the workers' timing.
#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <functional>
#include <list>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <tuple>

#include "checks/launch_checks.hpp"
#include "counters/profile.hpp"
#include "execution/kernel_launch.hpp"
#include "reports/report.hpp"
#include "wb_sim/entry_points.h"

namespace wb::sim {

class Grid {
 public:
  Grid(const KernelLaunch& launch, const Turn& turn);

  // False if the launch has been undone, and a new Grid must repeat it.
  bool run();
  cudaError_t error() const { return error_; }

  // Null where checks, or the profile, are off.
  LaunchChecks* checks() { return checks_ ? &*checks_ : nullptr; }
  LaunchCounts* counts() { return counts_ ? &*counts_ : nullptr; }
  bool side_by_side() const { return side_by_side_; }
  void repeat_in_order();
  // What such threads would have written is not reported as missing.
  void note_lost_thread() { has_lost_threads_ = true; }
  bool has_lost_threads() const { return has_lost_threads_; }

  const KernelLaunch& launch() const { return launch_; }
  const Call& call() const { return launch_.call; }
  // What the kernel printed. Only the block that has the turn adds to it.
  std::string& output() { return output_; }

  void stop(cudaError_t error);
  bool stopped() const { return stopped_.load(std::memory_order_relaxed); }

  void wait_for_turn(std::uint64_t block);
  // These return false on a deadlock.
  bool let_others_run(std::uint64_t block, bool stuck);
  bool wait_at_barrier(std::uint64_t block);

  // Counts whatever might end another thread's waiting loop.
  void made_progress() { progress_.store(progress() + 1, std::memory_order_relaxed); }
  std::uint64_t progress() const { return progress_.load(std::memory_order_relaxed); }

  std::string describe(std::uint64_t block, unsigned thread) const {
    return launch_.describe(block, thread);
  }

  // Reports a finding at one or two instructions; `describe` is called only for the first.
  template <class Describe>
  void found(std::uintptr_t pc, std::uintptr_t other_pc, Describe describe) {
    static const char kind = 0;
    found({&kind, pc, other_pc}, std::cref(describe));
  }

 private:
  using FindingKey = std::tuple<const void*, std::uintptr_t, std::uintptr_t>;

  struct Waiter {
    std::uint64_t block;
    bool first_turn;
    bool stuck;
    std::uint64_t progress_seen;
    bool may_run = false;
    bool deadlocked = false;
    std::condition_variable wake = {};
  };

  void found(const FindingKey& key, const std::function<Report()>& describe);
  bool is_worth_sharing(std::chrono::nanoseconds first_block) const;
  bool run_next_block();
  void work();
  void add_worker();
  bool wait(Waiter& waiter);
  bool can_go_on(const Waiter& waiter) const;
  void pass_turn(bool prefer_new_block);

  const KernelLaunch& launch_;
  std::optional<LaunchChecks> checks_;
  std::optional<LaunchCounts> counts_;
  bool side_by_side_ = false;
  std::atomic<bool> must_repeat_ = false;
  std::atomic<bool> has_lost_threads_ = false;
  alignas(64) std::atomic<std::uint64_t> next_block_ = 0;
  alignas(64) std::atomic<bool> in_turns_ = false;
  std::atomic<bool> stopped_ = false;
  std::atomic<std::uint64_t> progress_ = 0;
  cudaError_t error_ = cudaSuccess;
  std::string output_;

  std::mutex mutex_;
  std::condition_variable all_done_;
  unsigned running_ = 1;
  unsigned extra_workers_ = 0;
  std::list<Waiter*> waiting_;
  std::uint64_t blocks_at_barrier_ = 0;
  std::uint64_t barriers_passed_ = 0;
  std::map<FindingKey, std::size_t> findings_;
};

}  // namespace wb::sim
