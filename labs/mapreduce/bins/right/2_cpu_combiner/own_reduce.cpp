// A job of its own, which spells its reduction out.
#include <mapreduce/cpu.hpp>

#include "job.hpp"

struct AddCounts : CountBins {
  static Value reduce(Value total, Value count) { return count + total; }
};

static const auto count_samples = [](const Binning& binning, auto& samples) -> Counts {
  return mr::map_combine(AddCounts{{binning}}, samples);
};

WB_STEP(bins_step<mr::OnCpu>(mr::cpu_backend, count_samples));
