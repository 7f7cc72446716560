// How long global atomics take: those on one address go one after another, and so, more quickly, do
// those in one line or one small region.
#pragma once

#include <vector>

#include "execution/requests.hpp"
#include "timing/line_table.hpp"

namespace wb::sim {

class Contention {
 public:
  // If `combined`, the warp makes one update of it. Returns how many operations L2 gets.
  // `turn` counts the warp's requests: all warps make those of one turn at about the same time.
  unsigned add(const Request& request, bool combined, bool floating, std::uint64_t cluster,
               std::uint32_t turn);
  // A compare-and-swap that changes its word defeats all that are under way, so the next success is
  // at least a trip to L2 and back later.
  void add_swap(std::uintptr_t address, std::uint64_t cluster);
  // `scale` is all blocks over those that were added.
  double seconds(double scale) const;

 private:
  struct Target {
    double load = 0;
    std::uint64_t last_cluster = UINT64_MAX;
    unsigned clusters = 0;

    void add(double more, std::uint64_t cluster);
    // Blocks outside the sample are taken to use it too if several far-apart ones do.
    double scaled(double scale) const { return clusters > 2 ? load * scale : load; }
  };

  LineTable<Target> addresses_;  // nanoseconds
  LineTable<Target> lines_;      // operations
  LineTable<Target> regions_;    // likewise
  LineTable<Target> regions_by_turn_;
  std::vector<double> operations_by_turn_;
  double operations_ = 0;
};

}  // namespace wb::sim
