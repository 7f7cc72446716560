// How long global atomics take: those on one address go one after another, and so, more quickly, do
// those in one line or one small region.
#pragma once

#include <vector>

#include "execution/requests.hpp"
#include "timing/line_table.hpp"
#include "timing/swaps.hpp"

namespace wb::sim {

class Contention {
 public:
  // If `combined`, the warp makes one update of it. Returns how many operations L2 gets.
  // `turn` counts the warp's requests: all warps make those of one turn at about the same time.
  unsigned add(const Request& request, bool combined, bool floating, std::uint64_t cluster,
               std::uint32_t turn);
  Swaps& swaps() { return swaps_; }
  // `scale` is all blocks over those that were added, and `resident` the part that runs at once.
  double seconds(double scale, double resident) const;

 private:
  struct Target {
    double load = 0;
    std::uint64_t last_cluster = UINT64_MAX;
    unsigned clusters = 0;

    void add(double more, std::uint64_t cluster);
    // Blocks outside the sample are taken to use it too if several far-apart ones do.
    double scaled(double scale) const { return clusters > 2 ? load * scale : load; }
  };

  Swaps swaps_;                  // grouped by cluster
  LineTable<Target> addresses_;  // nanoseconds
  LineTable<Target> lines_;      // operations
  LineTable<Target> regions_;    // likewise
  LineTable<Target> regions_by_turn_;
  std::vector<double> operations_by_turn_;
  double operations_ = 0;
  double updates_ = 0;
};

}  // namespace wb::sim
