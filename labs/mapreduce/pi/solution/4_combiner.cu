// Step 4: add a combiner. Addition may be done in any order, so each thread can keep its count in a
// register, and no pair need ever reach memory. What is left is the generator's arithmetic.
#include <mapreduce/gpu_combine.cuh>

#include "gpu_step.cuh"
#include "job.hpp"

namespace {

struct CombineHits : CountHits {
  std::size_t key_count() const { return 1; }
  WB_HOST_DEVICE Value identity() const { return 0; }

  __device__ void combine(Value* total, Value hits) const {
    //@@ Reduce `hits` into *total, which other threads update at the same time: see mr::atomic_add.
    //@@ begin
    mr::atomic_add(total, hits);
    //@@ end
  }
};

std::uint64_t count_hits(Darts darts, DrawsOnGpu& draws) {
  //@@ Run the job with mr::map_combine. It returns the total of each key.
  //@@ begin
  return mr::map_combine(CombineHits{{darts}}, draws).front();
  //@@ end
}

}  // namespace

WB_STEP(gpu_step<count_hits>);
