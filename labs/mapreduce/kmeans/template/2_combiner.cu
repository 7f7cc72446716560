// Step 2: add the combiner. The keys are few and the sums may be taken in any order, so a block can
// reduce its pairs in shared memory as they are emitted. None is stored, and nothing is sorted.
#include <mapreduce/gpu_combine.cuh>

#include "job.hpp"

namespace {

using Job = CombineCentres<PlainSearch>;

mr::RoundsRun run_rounds(const Round& round, CentreTiles& centres, mr::RoundLimit limit,
                         mr::OnGpu<Points>& points) {
  //@@ Finish CombineCentres in job.hpp. Iterate as in step 1, with totals from mr::map_combine.
  WB_TODO();
}

}  // namespace

WB_STEP(kmeans_step<PlainSearch, run_rounds>(mr::gpu_backend));
