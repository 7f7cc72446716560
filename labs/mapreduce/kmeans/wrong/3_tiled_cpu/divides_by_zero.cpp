// Forgets that a cluster may have no points.
#include <mapreduce/cpu.hpp>

#include "../../solution/job.hpp"

namespace {

struct AlwaysDivide : MoveCentres<PlainSearch> {
  bool update(Key key, const Value* totals, CentreTile* centres) const {
    if (key < count_key(0) && totals[count_key(key % clusters)] == 0) {
      coordinate(centres, key % clusters, key / clusters) = NAN;  // what 0.0 / 0 gives
    }
    return MoveCentres::update(key, totals, centres);
  }
};

mr::RoundsRun run_rounds(const Round& round, CentreTiles& centres, mr::RoundLimit limit,
                         mr::OnCpu<Points>& points) {
  return mr::iterate(AlwaysDivide{{round}}, centres, limit,
                     [&](auto job) { return map_combine(job, points); });
}

}  // namespace

WB_STEP(kmeans_step<PlainSearch, run_rounds>(mr::cpu_backend));
