// Measures a tile at once, but keeps one best and one second best, not one for each lane.
#include <cmath>
#include <utility>

#include <mapreduce/cpu.hpp>

#include "job.hpp"
#include "tiled_search.hpp"

namespace {

struct TileThenCompare {
  static Nearest nearest(Point point, const Round& round) {
    unsigned winner = 0;
    float best = INFINITY;
    float runner_up = INFINITY;
    for (unsigned tile = 0; tile < round.tile_count(); ++tile) {
      float distances[tile_centres];
      TiledSearch::measure(point, &round.side[tile * round.dimensions], distances);
      for (unsigned lane = 0; lane < tile_centres; ++lane) {
        if (distances[lane] < best) {
          winner = tile * tile_centres + lane;
          std::swap(best, distances[lane]);
        }
        runner_up = std::min(runner_up, distances[lane]);
      }
    }
    return {winner, best, runner_up};
  }
};

using Job = MoveCentres<TileThenCompare>;

mr::RoundsRun run_rounds(const Round& round, CentreTiles& centres, mr::RoundLimit limit,
                         mr::OnCpu<Points>& points) {
  return mr::iterate(Job{round}, centres, limit,
                     [&](const Job& job) { return mr::map_combine(job, points); });
}

}  // namespace

WB_STEP(kmeans_step<TileThenCompare, run_rounds>(mr::cpu_backend));
