// Speed marks: a step's time on the GPU, or the simulator's estimate of it, as a ratio to the
// solution's.
#pragma once

#include <functional>
#include <string>

#include "build/manifest.hpp"
#include "check/cases.hpp"
#include "check/judge.hpp"

namespace wb::cli {

struct Timing {
  Verdict verdict;
  double milliseconds = 0;
};

// One process warms up and then runs the case five times, each on inputs from a new seed, so that
// remembering an answer gains nothing. The time is the median.
Timing time_program(const std::function<Ending(const Command&)>& run, const fs::path& program,
                    const BenchmarkCase& entry);

// One run on the simulator, on inputs from a seed that each grading draws anew.
Timing estimate_program(const std::function<Ending(const Command&)>& run, const fs::path& program,
                        const BenchmarkCase& entry);

// The first of these that suits the step is the one to mark it on.
std::vector<BenchmarkCase> speed_cases(const LabEntry& lab, const LabStep& step, bool is_estimated);

// `ratio` is the solution's time over the student's.
double speed_score(int speed_marks, double ratio);

}  // namespace wb::cli
