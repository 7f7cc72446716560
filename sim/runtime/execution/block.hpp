// Runs one block at a time. A thread runs until it must wait, so that most kernels never switch;
// lanes that have to keep in step park at an instruction until their warp is ready.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "events.hpp"
#include "execution/context.hpp"
#include "execution/fiber.hpp"
#include "execution/lanes.hpp"
#include "execution/shared_memory.hpp"
#include "wb_sim/primitives.h"
#include "wb_sim/runtime_types.h"

namespace wb::sim {

class Grid;

// The stack pointer of the device code that has called this function.
[[gnu::always_inline]] inline std::uintptr_t calling_frame() {
  return address_of(__builtin_dwarf_cfa());
}

enum class WarpOperation : std::uint8_t { sync, shuffle, ballot, match, reduce, exchange };

// A lane's part in a warp operation.
struct Contribution {
  WarpOperation operation;
  unsigned mask;
  std::uint64_t value = 0;
  std::uintptr_t detail = 0;  // the lane to read, the Reduction, or the function to run
};

struct AsyncCopy {
  std::uintptr_t to;
  const Site* site;
  std::uint32_t group;
  std::uint32_t bytes;
  std::array<unsigned char, 16> data;
};

struct alignas(64) Thread {
  Fiber fiber = nullptr;
  std::uintptr_t stack_top = 0;  // 0 unless it has started and not ended
  uint3 index{};
  unsigned id = 0;
  const Site* site = nullptr;   // where it waits
  std::uint64_t result = 0;     // of the call in which it waits; a shuffle's mark is above it
  bool returned_early = false;  // once it has ended
  std::uint16_t idle_polls = 0;
  std::uint16_t polls = 0;
  std::uint32_t committed_groups = 0;

  Contribution contribution{};
  std::uint64_t position = 0;        // while it is parked: the lowest goes first
  const Stretch* stretch = nullptr;  // at which it is parked, in a rehearsal
  std::vector<AsyncCopy> copies;

  static constexpr int mark_shift = 32;

  unsigned lane() const { return id % warp_lanes; }
  unsigned lane_bit() const { return 1U << lane(); }
  unsigned warp() const { return id / warp_lanes; }
  bool owns(std::uintptr_t address) const { return stack_top - address <= Stacks::bytes; }
};

// Sets of lanes. A live lane in none of the others is running.
struct Warp {
  unsigned live = 0;
  unsigned ready = 0;
  unsigned parked = 0;
  unsigned spinning = 0;
  unsigned at_barrier = 0;
  unsigned at_numbered_barrier = 0;
  unsigned in_collective = 0;
  unsigned balloted = 0;  // the lanes of its last ballot
  unsigned votes = 0;     // of the numbered barrier that it passed last
  bool held = false;      // by a numbered barrier
  // In a rehearsal, what `passing` lanes are in the middle of.
  const Stretch* stretch = nullptr;
  unsigned passing = 0;
};

// How strongly an access suggests that its thread is waiting for another.
enum class Poll { wrote, updated, read };

// Why a block has given its worker back.
enum class Pause { none, for_first_turn, for_others, held_back, stuck, at_grid_barrier };

class Block {
 public:
  explicit Block(Stacks& stacks);

  void start(Grid& grid, std::uint64_t position);
  // Runs until the block ends, which is Pause::none, or has to wait for others.
  Pause run();
  void report_deadlock();

  // The rest is called by the running thread; context.site says from where.
  unsigned barrier(bool predicate);
  // The same for a caller that ignores the result.
  unsigned plain_barrier();
  unsigned numbered_barrier(unsigned number, unsigned threads, bool predicate, bool waits);
  void grid_barrier();
  // Returns the low half of the thread's result.
  unsigned collective(WarpOperation operation, unsigned mask, std::uint64_t value = 0,
                      std::uintptr_t detail = 0);
  // Waits for the other lanes to get this far. Returns those that go on from here together.
  unsigned converge(std::uintptr_t frame, std::uint32_t order);
  void begin_stretch(const Stretch& stretch, std::uintptr_t frame);
  // Lets others run if this thread seems to be in a waiting loop.
  void note_poll(Poll poll);
  // Before what other blocks could notice, or tell this one: blocks do that one at a time.
  void take_turn();
  // At an access to a word of global memory through which blocks may talk.
  void note_signal(std::uintptr_t address, bool writes);
  // After a write that might end a waiting loop.
  void made_progress(bool shared);
  // Tells the listeners of an access that the runtime is about to make. False if it must not.
  bool access(const Access& access);
  // Reports a fault of the running thread after which a GPU ends the launch too.
  [[noreturn]] void fail(cudaError_t error, Where where, const char* kind,
                         const std::string& summary, const char* cause);
  [[noreturn]] void crashed(Where where, std::uintptr_t address);
  [[noreturn]] void end_thread();
  [[noreturn]] void stop_launch(cudaError_t error);

  template <class... Parameters, class... Arguments>
  void announce(void (BlockListener::*event)(Parameters...), const Arguments&... arguments) {
    for (BlockListener* listener : listening_) (listener->*event)(arguments...);
  }

  Grid& grid() const { return *grid_; }
  std::uint64_t id() const { return id_; }
  std::uint64_t position() const { return position_; }
  Thread& thread() const { return *current_; }
  const SharedMemory& shared() const { return shared_; }
  bool has_turn() const { return has_turn_; }
  // In a rehearsal, a warp's lanes keep in step through every stretch of code.
  bool in_step() const { return in_step_; }
  unsigned lanes_in_step() const { return current_warp_->passing; }

 private:
  struct NumberedBarrier {
    unsigned arrived = 0;
    unsigned votes = 0;
    unsigned came = 0;
    unsigned waited = 0;
  };
  using SlotAddresses = std::uintptr_t[Stretch::most_slots][warp_lanes];

  [[noreturn]] static void fiber_main();
  void take_over_worker();
  void finish();
  void enter(Thread& thread);
  void retire(Thread& thread);
  Thread* next_thread();
  Thread* next_thread_slowly();
  unsigned switch_to(Thread& thread, Fiber* from);
  unsigned start_thread(Thread& thread, Fiber* from);
  unsigned yield();
  unsigned wait_at_barrier(bool predicate);
  unsigned refuse_mask(unsigned mask, std::uint64_t value);
  unsigned park(std::uintptr_t frame, std::uint32_t order);
  void interrupt(Pause why);
  // For a thread that will not go on. Without a next one, back to run().
  [[noreturn]] void leave_for(Thread* next);
  void release_parked(Warp& warp);
  void end_passage(Warp& warp);
  void spin();

  // warp_operations.cpp
  bool try_to_complete(Warp& warp, const Thread& member);
  void complete(Warp& warp, unsigned lanes);
  void arrive(unsigned number, unsigned threads, unsigned votes, bool waits);

  // standstill.cpp
  void resolve_standstill();
  void release_barrier();
  void check_barrier(const Thread& first);
  bool resolve_collectives(bool by_force);
  void wake_spinners();
  std::uint64_t fingerprint() const;
  const Thread* first_in(unsigned Warp::*set);

  unsigned number_of(const Warp& warp) const { return &warp - warps_.data(); }
  Thread& lane_of(const Warp& warp, unsigned lane) {
    return threads_[number_of(warp) * warp_lanes + lane];
  }

  Thread* current_ = nullptr;
  Warp* current_warp_ = nullptr;
  Grid* grid_ = nullptr;
  std::uint64_t id_ = 0;
  std::uint64_t position_ = 0;
  uint3 shape_{};
  unsigned warp_count_ = 0;
  unsigned live_threads_ = 0;
  unsigned threads_at_barrier_ = 0;
  const Site* barrier_site_ = nullptr;
  bool barrier_sites_differ_ = false;
  unsigned barrier_votes_ = 0;
  unsigned last_votes_ = 0;
  bool at_grid_barrier_ = false;
  bool has_turn_ = false;
  bool in_step_ = false;
  bool has_run_ = false;
  unsigned turns_taken_ = 0;
  Pause pause_ = Pause::none;
  Thread* interrupted_ = nullptr;
  const Thread* blamed_ = nullptr;  // if the pause turns out to be a deadlock
  std::uint64_t moment_ = 0;

  // Waiting loops: rounds in which only they ran, and the states seen since anything changed.
  std::uint64_t spin_rounds_ = 0;
  std::uint64_t own_progress_ = 0;
  std::uint64_t progress_seen_ = 0;
  std::vector<std::uint64_t> fingerprints_;

  Fiber home_ = nullptr;
  Fiber abandoned_ = nullptr;
  Stacks& stacks_;
  SharedMemory shared_;
  std::array<Warp, most_block_threads / warp_lanes> warps_;
  std::vector<Thread> threads_;
  std::vector<NumberedBarrier> numbered_;
  Mapping<SlotAddresses> addresses_{warps_.size()};
  std::vector<std::unique_ptr<BlockListener>> listeners_;
  std::vector<BlockListener*> listening_;
};

}  // namespace wb::sim
