// Step 1: the job in job.hpp on the classic path. In every round the engine stores a pair for each
// coordinate of each point, sorts the pairs by key, and reduces each run of equal keys.
#include <mapreduce/gpu_classic.cuh>

#include "job.hpp"

namespace {

using Job = MoveCentres<PlainSearch>;

mr::RoundsRun run_rounds(const Round& round, CentreTiles& centres, mr::RoundLimit limit,
                         mr::OnGpu<Points>& points) {
  //@@ Call mr::iterate. For a round's totals, give the pairs from mr::map_reduce to mr::as_totals.
  WB_TODO();
}

}  // namespace

WB_STEP(kmeans_step<PlainSearch, run_rounds>(mr::gpu_backend));
