// Follows the rehearsal of a block: what it asks of each resource, and how long its warps would
// take if nothing else ran.
#pragma once

#include <bitset>
#include <unordered_map>

#include "events.hpp"
#include "execution/sample.hpp"
#include "timing/contention.hpp"
#include "timing/footprints.hpp"
#include "timing/resources.hpp"

namespace wb::sim {

// A moment in cycles, twice over: if every miss in L1 hits in L2, and if every one goes to DRAM.
// Which it is shows only when all blocks have been seen.
using Cycles = float __attribute__((vector_size(8)));

// What the rehearsed blocks of a launch have added up to.
struct Rehearsed {
  explicit Rehearsed(const KernelLaunch& launch);

  struct SampledBlock {
    Demand demand;
    Cycles alone;
  };

  Sample sample;
  double multiprocessors;  // that get a block
  double resident_blocks;  // on each
  double l1_bytes;         // that shared memory leaves
  std::vector<SampledBlock> blocks;
  std::unordered_map<const Site*, Demand> sites;
  double floating_operations = 0;
  double missed_sectors = 0;
  double evicted_sectors = 0;  // from L2, while their warp still used them
  unsigned chain_of_waits = 0;
  Footprints footprints;
  Contention contention;
};

class BlockTimer final : public BlockListener {
 public:
  BlockTimer(Block& block, std::optional<Rehearsed>& rehearsed)
      : block_(block), rehearsed_(rehearsed) {}

  bool started() override;
  void ended() override;
  void passed_barrier(const Site& site) override;
  void warps_met(const Site& site, unsigned came, unsigned waited) override;
  void swapped(const Site& site, std::uintptr_t address) override;
  void passed(const Passage& passage) override;

 private:
  struct WarpClock {
    Cycles now{};
    std::vector<Cycles> ready;  // by value
    Cycles copies_ready{};
    std::vector<Cycles> copy_groups;
    std::uint32_t requests = 0;
    std::uint32_t atomics = 0;
  };
  struct StretchUse {
    double passes = 0;
    double lanes = 0;
    std::vector<Demand> accesses;  // by slot
  };
  struct SharedSwaps {
    Swaps swaps;  // grouped by warp, whose own lanes do collide in a rehearsal
    std::bitset<most_block_threads> threads;
  };

  // These return the latency.
  Cycles access(const Operation& operation, const Passage& passage, Demand& demand);
  Cycles access_global(const Operation& operation, const Request& request, WarpClock& warp,
                       Demand& demand);
  Cycles access_local(const Request& request, Demand& demand) const;
  Cycles update(const Operation& operation, const Request& request, WarpClock& warp,
                Demand& demand);

  Block& block_;
  std::bitset<most_block_threads> has_swapped_;  // in global memory
  std::unordered_map<const Site*, SharedSwaps> shared_swaps_;
  std::optional<Rehearsed>& rehearsed_;
  std::vector<WarpClock> warps_;
  std::unordered_map<const Stretch*, StretchUse> stretches_;
  LineTable<LineUse> lines_;
  double lines_used_ = 0;
  double lines_asked_ = 0;
  double requests_ = 0;
};

}  // namespace wb::sim
