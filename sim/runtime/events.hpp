// All that the runtime announces. It does not know who listens: tools/tools.cpp does.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "api/stream_order.hpp"
#include "execution/access.hpp"
#include "memory/rows.hpp"

namespace wb::sim {

class Block;
class Grid;
struct KernelLaunch;

// One warp's passage through straight code, in a rehearsal.
struct Passage {
  const Stretch& stretch;
  unsigned warp;
  unsigned lanes;
  const std::uintptr_t (*addresses)[warp_lanes];  // by Operation::slot
};

// Follows the blocks that one Block object runs, one after another.
class BlockListener {
 public:
  virtual ~BlockListener() = default;

  // False to hear no more of this block.
  virtual bool started() = 0;
  virtual void ended() {}
  // Around the turns of other blocks.
  virtual void paused() {}
  virtual void resumed() {}

  virtual void passed_barrier(const Site& /*site*/) {}
  // A numbered barrier, with the warps that came and those of them that waited.
  virtual void warps_met(const Site& /*site*/, unsigned /*came*/, unsigned /*waited*/) {}
  // `exchanges` is false for __syncwarp.
  virtual void lanes_met(const Site& /*site*/, unsigned /*warp*/, unsigned /*lanes*/,
                         bool /*all_live*/, bool /*exchanges*/) {}
  virtual void fenced(bool /*whole_device*/) {}
  virtual void began_waiting_loop() {}
  // An access that the runtime makes for the running thread. False if the address is bad.
  virtual bool accessing(const Access& /*access*/) { return true; }
  virtual void copy_landed(const Access& /*access*/) {}
  virtual void atomic_done(const Site& /*site*/, bool /*shared*/) {}
  // A compare-and-swap has changed this word.
  virtual void swapped(const Site& /*site*/, std::uintptr_t /*address*/) {}

  virtual void passed(const Passage& /*passage*/) {}
};

// A copy or a fill, as its stream reaches it.
struct Transfer {
  Rows to;
  std::optional<Rows> from;
  bool blocking;  // the call names no stream
  const Turn& turn;
  Where where;
};

// The work of a library such as cuBLAS, which runs on the host.
struct LibraryCall {
  const char* name;
  std::vector<Rows> inputs;
  std::vector<Rows> outputs;
  Unit unit;  // that a GPU would do the arithmetic in
  double multiply_adds;
  Where where;
};

class Listener {
 public:
  virtual ~Listener() = default;

  virtual void allocated(Buffer& /*buffer*/) {}
  // `turn` is null unless a stream frees it.
  virtual void freeing(Buffer& /*buffer*/, const Turn* /*turn*/, Where /*where*/) {}
  // False, after a report, if a copy should not touch these rows of ordinary host memory.
  virtual bool may_copy(const Rows& /*rows*/, const char* /*role*/, Where /*where*/) {
    return true;
  }
  virtual void transferring(const Transfer& /*transfer*/) {}
  virtual void transferred(const Transfer& /*transfer*/) {}
  virtual void calling_library(const LibraryCall& /*call*/, const Turn& /*turn*/) {}

  // The runtime is about to use device memory; the program goes on.
  virtual void needs_memory() {}
  virtual void returning_to_program() {}
  virtual void host_waited(const Clock& /*host*/) {}
  // The host has used protected memory. True if the instruction may be tried again.
  virtual bool host_faulted(std::uintptr_t /*address*/) { return false; }
  // For an event: the milliseconds at which this work is over, if the listener keeps time.
  virtual std::optional<double> time_after(const Clock& /*clock*/) { return std::nullopt; }
  virtual void telling_time() {}

  // The blocks to rehearse before a launch: they run its traced version, and are then undone.
  virtual void choose_rehearsal(const KernelLaunch& /*launch*/,
                                std::vector<std::uint64_t>& /*blocks*/) {}
  // After the rehearsal of blocks that tell each other things: see Grid::chain_of_waits.
  virtual void found_chain_of_waits(unsigned /*length*/) {}
  virtual void grid_started(Grid& /*grid*/) {}
  virtual void passed_grid_barrier() {}
  // If Grid::must_repeat(), whoever made the grid undoable undoes it here.
  virtual void grid_ended(Grid& /*grid*/) {}
  // False if the listener knows too little of that launch for a repeat of it to be skipped.
  virtual bool accepts_repeat(std::uint64_t /*of*/) { return true; }
  // A skipped repeat has filled a buffer that was allocated anew since the launch that ran.
  virtual void refilled(Buffer& /*buffer*/) {}
  // `same_as` is the number of an earlier launch, whose results were copied in place of a run.
  virtual void launched(const KernelLaunch& /*launch*/, const Turn& /*turn*/,
                        std::optional<std::uint64_t> /*same_as*/) {}
  virtual std::unique_ptr<BlockListener> follow(Block& /*block*/) { return nullptr; }

  // False makes the program's status 1.
  virtual bool exiting(int /*status*/) { return true; }
};

const std::vector<Listener*>& listeners();

template <class... Parameters, class... Arguments>
void announce(void (Listener::*event)(Parameters...), Arguments&&... arguments) {
  for (Listener* listener : listeners()) (listener->*event)(arguments...);
}

}  // namespace wb::sim
