// A CUDA step's time on a GPU, as the simulator estimates it.
#pragma once

#include <functional>
#include <string>

#include "bench/bench_table.hpp"
#include "check/cases.hpp"
#include "check/judge.hpp"

namespace wb::cli {

struct Estimate {
  Verdict verdict;
  BenchRow row = {};         // has estimated_ms if the verdict is a pass
  double share_of_card = 1;  // that it ran on; the row's work and rate are those of the whole
};

// Runs one step's own program once, without checks. `case_flags` follow the case's name, and the
// profile goes into `folder`. A skip without a summary means that the case is for other steps.
Estimate estimate_step(const std::function<Ending(const Command&)>& run, const fs::path& program,
                       const BenchmarkCase& entry, const Words& case_flags, const fs::path& folder);

}  // namespace wb::cli
