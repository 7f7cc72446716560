// Rounds the number of tiles down, and so never sees the last few centres.
#include <mapreduce/cpu.hpp>

#include "../../solution/job.hpp"

namespace {

struct WholeTiles {
  static Nearest nearest(Point point, Round round) {
    if (round.clusters > tile_centres) round.clusters -= round.clusters % tile_centres;
    return PlainSearch::nearest(point, round);
  }
};

mr::RoundsRun run_rounds(const Round& round, CentreTiles& centres, mr::RoundLimit limit,
                         mr::OnCpu<Points>& points) {
  const MoveCentres<WholeTiles> first_job{round};
  return mr::iterate(first_job, centres, limit, [&](auto job) { return map_combine(job, points); });
}

}  // namespace

WB_STEP(kmeans_step<WholeTiles, run_rounds>(mr::cpu_backend));
