#include "grading/speed.hpp"

#include <algorithm>
#include <cmath>
#include <random>

#include <fmt/format.h>
#include <wb/benchmark.hpp>

#include "bench/estimate.hpp"

namespace wb::cli {
namespace {

constexpr std::size_t timed_runs = 5;
constexpr Seconds time_limit(120);

// Two timings of the same code differ by some percent.
constexpr double ratio_for_full_marks = 0.9;

}  // namespace

Timing time_program(const std::function<Ending(const Command&)>& run, const fs::path& program,
                    const BenchmarkCase& entry) {
  const std::string& case_name = entry.name;
  // These seeds are in plain sight of the program, so they owe nothing to the secret one.
  std::random_device entropy;
  Words words{program};
  for (std::size_t index = 0; index <= timed_runs; ++index) {
    if (index > 0) words.emplace_back("--then");
    words = words + Words{"--json", "--case", case_name, "--seed", std::to_string(entropy())};
  }
  const Ending ending = run({.words = words, .time_limit = time_limit});
  const SingleRuns runs = read_single_runs(ending.output);
  if (runs.wrong_answer) return {{case_name, Outcome::wrong_answer, *runs.wrong_answer}};
  const Verdict verdict = judge_ending(case_name, ending, time_limit);
  if (verdict.outcome != Outcome::passed) return {verdict};
  if (runs.milliseconds.size() != timed_runs + 1 || runs.right_answers != timed_runs + 1 ||
      std::ranges::min(runs.milliseconds) <= 0) {
    return {
        {case_name, Outcome::fault, "the program did not report one time and one verdict a run"}};
  }

  std::vector<Sample> samples;
  for (std::size_t index = 1; index <= timed_runs; ++index)
    samples.push_back({runs.milliseconds[index]});
  return {verdict, summarise(samples).median.milliseconds};
}

Timing estimate_program(const std::function<Ending(const Command&)>& run, const fs::path& program,
                        const BenchmarkCase& entry) {
  // One for the solution and all students, so that equal code gets equal marks.
  static const Words seed{"--seed", std::to_string(std::random_device()())};
  const Estimate estimate = estimate_step(run, program, entry, seed, program.parent_path());
  return {estimate.verdict, estimate.row.estimated_ms.value_or(0)};
}

std::vector<BenchmarkCase> speed_cases(const LabEntry& lab, const LabStep& step,
                                       bool is_estimated) {
  if (!is_estimated && !step.speed_case.empty()) return {{step.speed_case, ""}};
  std::vector<BenchmarkCase> cases = benchmark_cases(lab);
  if (is_estimated) {
    // A smaller case of the same series stands in for the step's own.
    const auto own = std::ranges::find(cases, step.speed_case, &BenchmarkCase::name);
    const std::string series = own == cases.end() ? "" : own->series;
    cases = benchmark_cases(lab, "estimated");
    std::stable_partition(cases.begin(), cases.end(),
                          [&](const BenchmarkCase& entry) { return entry.series == series; });
  }
  return cases;
}

double speed_score(int speed_marks, double ratio) {
  return std::round(10 * speed_marks * std::min(1.0, ratio / ratio_for_full_marks)) / 10;
}

}  // namespace wb::cli
