// Step 1: the mapper and the reducer of job.hpp on the classic path. The engine stores a pair for
// every sample, sorts the pairs so that equal keys are neighbours, and reduces each run.
#include <mapreduce/gpu_classic.cuh>

#include "job.hpp"

namespace {

const auto count_samples = [](const Binning& binning, auto& samples) -> Counts {
  //@@ Run the job with mr::map_reduce. An empty bin has no pair: mr::as_totals fills it in.
  //@@ begin
  return mr::as_totals(mr::map_reduce(CountBins{binning}, samples), binning.bins);
  //@@ end
};

}  // namespace

WB_STEP(bins_step<mr::OnGpu>(mr::gpu_backend, count_samples));
