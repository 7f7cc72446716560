// Shares a launch's blocks among workers, with the same outcome as running them in order.
//
// Blocks run side by side only while they ignore each other. Once one uses a global atomic or
// volatile, or prints, they take turns: one runs until it ends or waits. A waiting block keeps its
// worker, and with it its shared memory.
#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <functional>
#include <list>
#include <map>
#include <mutex>
#include <string>
#include <tuple>

#include "reports/report.hpp"
#include "wb_sim/entry_points.h"

namespace wb::sim {

struct KernelLaunch {
  Kernel* kernel;
  dim3 grid;
  dim3 block;
  std::size_t shared_bytes;
  bool cooperative;
  std::uintptr_t site;
  Call call;

  std::uint64_t blocks() const { return std::uint64_t{grid.x} * grid.y * grid.z; }
  std::uint64_t block_threads() const { return std::uint64_t{block.x} * block.y * block.z; }
};

inline uint3 position_in(uint3 shape, std::uint64_t id) {
  return make_uint3(id % shape.x, id / shape.x % shape.y, id / shape.x / shape.y);
}

class Grid {
 public:
  explicit Grid(const KernelLaunch& launch);

  // The error that stopped the kernel, if any.
  cudaError_t run();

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

  // "kernel `add`, block (1,0,0), thread (2,0,0)"
  std::string describe(std::uint64_t block, unsigned thread) const;

  // Reports a finding at one or two instructions; `describe` is called only for the first.
  template <class Describe>
  void found(std::uintptr_t pc, std::uintptr_t other_pc, Describe describe) {
    static const char kind = 0;
    found({&kind, pc, other_pc}, describe);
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
  bool run_next_block();
  void work();
  void add_worker();
  bool wait(Waiter& waiter);
  bool can_go_on(const Waiter& waiter) const;
  void pass_turn(bool prefer_new_block);

  const KernelLaunch& launch_;
  std::atomic<std::uint64_t> next_block_ = 0;
  std::atomic<bool> in_turns_ = false;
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
