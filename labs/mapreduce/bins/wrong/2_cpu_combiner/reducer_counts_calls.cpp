// Takes every value for a 1. But a reducer also gets the results of other reductions.
#include <mapreduce/cpu.hpp>

#include "../../solution/job.hpp"

struct AddOne : CountBins {
  Value reduce(Value so_far, Value /*one*/) const { return so_far + 1; }
};

WB_STEP(bins_step<mr::OnCpu>(mr::cpu_backend, [](const Binning& binning, auto& samples) {
  return mr::map_combine(AddOne{{binning}}, samples);
}));
