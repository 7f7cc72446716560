// Rounds the position down, so a sample on an edge may slip into the bin below.
#include <mapreduce/cpu.hpp>

#include "../../solution/job.hpp"

struct RoundDown : CountBins {
  template <class Emit>
  void map(double sample, Emit& emit) const {
    emit(std::clamp<double>((sample - minimum) * bins_per_unit, 0, bins - 1), 1);
  }
};

WB_STEP(bins_step<mr::OnCpu>(mr::cpu_backend, [](const Binning& binning, auto& samples) {
  return mr::map_combine(RoundDown{{binning}}, samples);
}));
