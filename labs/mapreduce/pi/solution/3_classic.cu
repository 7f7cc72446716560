// Step 3: the job in job.hpp on the GPU's classic path. Every pair is written to device memory,
// sorted and read again, although all have the same key. Time it, and compare it with step 4.
#include <mapreduce/gpu_classic.cuh>

#include "gpu_step.cuh"
#include "job.hpp"

namespace {

std::uint64_t count_hits(Darts darts, DrawsOnGpu& draws) {
  //@@ Run the job with mr::map_reduce. It returns a pair for each key that was emitted.
  //@@ begin
  const mr::Pairs<CountHits> pairs = mr::map_reduce(CountHits{darts}, draws);
  return pairs.empty() ? 0 : pairs.front().value;
  //@@ end
}

}  // namespace

WB_STEP(gpu_step<count_hits>);
