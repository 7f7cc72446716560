// Step 3: the fast path on the GPU. There is no room for a table for each thread, so those of a
// block share one in shared memory, and the combiner must be atomic. The samples are read once, and
// that is all the traffic there is.
#include <mapreduce/gpu_combine.cuh>

#include "job.hpp"

namespace {

struct CombineBins : CountBins {
  __device__ void combine(Value* total, Value count) const {
    //@@ Reduce `count` into *total, which other threads update at the same time: see mr::atomic_add.
    //@@ begin
    mr::atomic_add(total, count);
    //@@ end
  }
};

const auto count_samples = [](const Binning& binning, auto& samples) -> Counts {
  //@@ As in step 2, but with the job that has the combiner.
  //@@ begin
  return mr::map_combine(CombineBins{{binning}}, samples);
  //@@ end
};

}  // namespace

WB_STEP(bins_step<mr::OnGpu>(mr::gpu_backend, count_samples));
