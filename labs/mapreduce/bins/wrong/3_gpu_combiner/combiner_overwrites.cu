// Atomic, but not a reduction: each count replaces the one before.
#include <mapreduce/gpu_combine.cuh>

#include "../../solution/job.hpp"

struct Overwrite : CountBins {
  __device__ void combine(Value* total, Value count) const {
    atomicExch(reinterpret_cast<unsigned long long*>(total), count);
  }
};

static const auto count_samples = [](const Binning& binning, auto& samples) {
  return mr::map_combine(Overwrite{{binning}}, samples);
};

WB_STEP(bins_step<mr::OnGpu>(mr::gpu_backend, count_samples));
