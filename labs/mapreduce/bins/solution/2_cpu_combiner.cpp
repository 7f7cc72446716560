// Step 2: the fast path, on the CPU. The keys are few and known, and counts add up in any order, so
// each thread can reduce straight into a table of its own. Nothing is stored and nothing sorted.
#include <mapreduce/cpu.hpp>

#include "job.hpp"

namespace {

const auto count_samples = [](const Binning& binning, auto& samples) -> Counts {
  //@@ Finish key_count and identity in job.hpp, then run the job with mr::map_combine.
  //@@ begin
  return mr::map_combine(CountBins{binning}, samples);
  //@@ end
};

}  // namespace

WB_STEP(bins_step<mr::OnCpu>(mr::cpu_backend, count_samples));
