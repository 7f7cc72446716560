// Step 4: the tiled search on the GPU, where one load from shared memory now serves four centres.
// A small round is over in microseconds, less than a copy to the host takes, so the centres are
// updated on the device and the host only queues launches.
#include <mapreduce/gpu_combine.cuh>

#include "job.hpp"
#include "tiled_search.hpp"

namespace {

mr::RoundsRun run_rounds(const Round& round, CentreTiles& centres, mr::RoundLimit limit,
                         mr::OnGpu<Points>& points) {
  //@@ Give the job with the combiner and the tiled search to mr::iterate_on_device.
  WB_TODO();
}

}  // namespace

WB_STEP(kmeans_step<TiledSearch, run_rounds>(mr::gpu_backend));
