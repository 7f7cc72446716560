// Runs one block at a time on one worker. A thread runs until it must wait, so that most kernels
// never switch; lanes that have to keep in step park at an instruction until their warp is ready.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "checks/checker.hpp"
#include "counters/counters.hpp"
#include "execution/access.hpp"
#include "execution/fiber.hpp"
#include "execution/lanes.hpp"
#include "execution/shared_memory.hpp"
#include "limits.hpp"
#include "wb_sim/entry_points.h"

namespace wb::sim {

class Grid;

struct AsyncCopy {
  std::uintptr_t to;
  std::uintptr_t pc;
  std::uint32_t group;
  std::uint32_t bytes;
  std::array<unsigned char, 16> data;
};

struct Thread {
  Context context = nullptr;
  std::uintptr_t stack_top = 0;  // 0 unless it has started and not ended
  uint3 index{};
  unsigned id = 0;
  CallSite waiting_at;
  int barrier_site = 0;
  bool returned_early = false;
  unsigned idle_polls = 0;
  unsigned polls = 0;
  std::uintptr_t address = 0;  // of the access that it is about to make, while counting
  const LocalArray* local_arrays = nullptr;

  // The warp operation that it waits in.
  WarpOperation operation = WarpOperation::sync;
  unsigned mask = 0;
  unsigned source = 0;
  std::uint64_t value = 0;
  std::uint64_t result = 0;

  std::uint32_t committed_groups = 0;
  std::vector<AsyncCopy> copies;

  unsigned lane() const { return id % limits::warp_lanes; }
  unsigned lane_bit() const { return 1U << lane(); }
  unsigned warp() const { return id / limits::warp_lanes; }
  bool owns(std::uintptr_t address) const { return stack_top - address <= Stacks::bytes; }
};

// Sets of lanes. A live lane in none of the others is running.
struct Warp {
  unsigned live = 0;
  unsigned ready = 0;
  unsigned parked = 0;
  unsigned spinning = 0;
  unsigned at_barrier = 0;
  unsigned in_collective = 0;
  unsigned converged = 0;  // the parked lanes that were last released together
};

// How strongly an access suggests that its thread is waiting for another.
enum class Poll { wrote, updated, read };

class Block {
 public:
  static Block& of_this_worker();

  void run(Grid& grid, std::uint64_t id);

  // While counting, a warp's lanes keep in step through every basic block and access.
  bool in_step() const { return in_step_; }
  bool watches(std::uintptr_t address) const {
    return (checking_ || in_step_) &&
           (!current_->owns(address) || current_->local_arrays != nullptr) &&
           !checker_.is_known_constant(address);
  }

  // The rest is called by the running thread.
  BarrierVotes barrier(int site, bool predicate, CallSite at);
  void grid_barrier(CallSite at);
  std::uint64_t collective(WarpOperation operation, unsigned mask, std::uint64_t value,
                           unsigned source, CallSite at);
  // Waits for the other lanes to get this far. Returns those that go on from here together.
  unsigned converge(CallSite at);
  // Lets others run if this thread seems to be in a waiting loop.
  void note_poll(Poll poll, CallSite at);
  // From here on, blocks run one at a time and in order.
  void take_turn();
  // `widest` is the most that one instruction of a GPU would move. False if the address is bad.
  bool access(const Access& access, unsigned widest, CallSite at);
  void volatile_access(const Access& access, CallSite at);
  // The read half of an atomic, and the write half, if it changes anything.
  bool begin_atomic(const Access& access);
  void change_atomically(Access access, bool checked);
  void fence(bool whole_device);
  void enter_basic_block(CallSite at);
  // Reports a fault of the running thread after which a GPU ends the launch too.
  [[noreturn]] void fail(cudaError_t error, std::uintptr_t pc, const char* kind,
                         const std::string& summary, const char* cause);
  [[noreturn]] void abandon_thread();
  [[noreturn]] void stop_launch(cudaError_t error);

  Grid& grid() const { return *grid_; }
  std::uint64_t id() const { return id_; }
  Thread& thread() const { return *current_; }
  Checker& checker() { return checker_; }
  bool checking() const { return checking_; }
  SharedMemory& shared() { return shared_; }

 private:
  static constexpr unsigned signal_stack_bytes = 1 << 20;

  [[noreturn]] static void fiber_main(Transfer from);
  void start(Grid& grid, std::uint64_t id);
  void finish();
  void enter(Thread& thread);
  void retire(Thread& thread);
  Thread* next_thread();
  Thread* next_thread_slowly();
  Context context_of(Thread& thread);
  void yield();
  [[noreturn]] void leave_for(Context next);
  void release_parked(Warp& warp);
  void spin();

  // memory_accesses.cpp
  Space space_of(std::uintptr_t address) const;
  void count(const Access& access, unsigned widest, CallSite at);

  // warp_operations.cpp
  bool try_to_complete(Warp& warp, const Thread& member);
  void complete(Warp& warp, unsigned lanes);

  // standstill.cpp
  void resolve_standstill();
  void release_barrier();
  void check_barrier(const Thread& first);
  bool resolve_collectives(bool by_force);
  void wake_spinners();
  std::uint64_t fingerprint() const;
  void report_deadlock(const Thread& waiting);

  Thread& lane_of(const Warp& warp, unsigned lane) {
    return threads_[(&warp - warps_.data()) * limits::warp_lanes + lane];
  }

  Thread* current_ = nullptr;
  Warp* current_warp_ = nullptr;
  Grid* grid_ = nullptr;
  std::uint64_t id_ = 0;
  unsigned thread_count_ = 0;
  unsigned warp_count_ = 0;
  unsigned live_threads_ = 0;
  unsigned threads_at_barrier_ = 0;
  int barrier_site_ = 0;
  bool barrier_sites_differ_ = false;
  int barrier_votes_ = 0;
  BarrierVotes last_votes_{};
  bool at_grid_barrier_ = false;
  bool has_turn_ = false;
  bool checking_ = false;
  bool profiling_ = false;
  bool in_step_ = false;

  // Waiting loops: rounds in which only they ran, and the states seen since anything changed.
  std::uint64_t spin_rounds_ = 0;
  std::uint64_t progress_seen_ = 0;
  std::vector<std::uint64_t> fingerprints_;

  Context home_ = nullptr;
  SharedMemory shared_;
  Checker checker_{*this};
  Counters counters_;
  Stacks stacks_;
  Mapping<char> signal_stack_{signal_stack_bytes};
  std::array<Warp, limits::block_threads / limits::warp_lanes> warps_;
  std::array<Thread, limits::block_threads> threads_;
};

// Set while this worker runs the program's device code, and at no other time: the linker may give
// the runtime the program's instrumented copy of a library template.
extern __thread Block* active_block [[gnu::tls_model("initial-exec")]];

// A call from device code into the runtime.
class DeviceCall {
 public:
  DeviceCall() : block_(active_block) {
    if (block_ == nullptr) called_on_host();
    active_block = nullptr;
  }
  DeviceCall(const DeviceCall&) = delete;
  ~DeviceCall() { active_block = block_; }
  Block* operator->() const { return block_; }
  Block& operator*() const { return *block_; }

 private:
  [[noreturn]] static void called_on_host();
  Block* block_;
};

}  // namespace wb::sim
