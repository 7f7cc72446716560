#include "bench/benchmark.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>
#include <wb/benchmark.hpp>
#include <wb/error.hpp>

#include "bench/estimate.hpp"
#include "bench/machine.hpp"
#include "bench/results_file.hpp"
#include "build/builder.hpp"
#include "check/cases.hpp"
#include "check/check_report.hpp"
#include "system/scratch_folder.hpp"
#include "system/terminal.hpp"

namespace wb::cli {
namespace {

constexpr double slow_run_milliseconds = 1000;
constexpr Seconds case_time_limit(900);

class Benchmark {
 public:
  Benchmark(const Manifest& manifest, const BenchOptions& options)
      : manifest_(manifest),
        options_(options),
        selection_(options.selection),
        backend_(options.backend),
        machine_(manifest, backend_) {}

  const BenchResults& results() const { return results_; }

  // Before anything is timed, so that a slip in a name costs no wait.
  void require_cases(const std::vector<const LabEntry*>& labs) const {
    Words generators;
    for (const LabEntry* lab : labs) {
      if (!lab->generator.exists()) {
        throw InputError("bench needs the generators. Configure with -DBUILD_DATASET_GENERATOR=ON");
      }
      generators.push_back(lab->generator.name);
    }
    build_or_throw(manifest_, generators);

    Words names;
    for (const LabEntry* lab : labs) {
      for (const BenchmarkCase& entry : benchmark_cases(*lab)) names.push_back(entry.name);
      if (backend_.is_gpu()) continue;
      for (const BenchmarkCase& entry : benchmark_cases(*lab, "estimated")) {
        names.push_back(entry.name);
      }
      if (!lab->traffic_case.empty()) names.push_back(lab->traffic_case);
    }
    selection_.cases.require_matches(names);
  }

  void add(const LabEntry& lab) {
    const std::vector<BenchmarkCase> cases = wanted_cases(lab, "benchmark");
    const std::vector<BenchmarkCase> small_cases =
        backend_.is_gpu() ? std::vector<BenchmarkCase>() : wanted_cases(lab, "estimated");
    const bool counts =
        !backend_.is_gpu() && !lab.traffic_case.empty() && selection_.cases.wants(lab.traffic_case);
    if (cases.empty() && small_cases.empty() && !counts) return;

    const PassingSteps steps = check_and_count(lab, counts, counts || !small_cases.empty());
    for (const BenchmarkCase& entry : small_cases) estimate(lab, steps.simulated, entry);
    if (!steps.real.empty() && !cases.empty()) time(lab, steps.real, cases);
  }

 private:
  struct PassingSteps {
    Words real;  // they run on real hardware
    Words simulated;
  };

  std::vector<BenchmarkCase> wanted_cases(const LabEntry& lab, const char* use) const {
    std::vector<BenchmarkCase> cases = benchmark_cases(lab, use);
    std::erase_if(cases, [&](const auto& entry) { return !selection_.cases.wants(entry.name); });
    if (options_.largest_size == 0) return cases;
    std::string left_out;
    std::erase_if(cases, [&](const BenchmarkCase& entry) {
      if (entry.size > 0 && entry.size <= options_.largest_size) return false;
      left_out += fmt::format("{} {} ({})", left_out.empty() ? "" : ",", entry.name,
                              entry.size > 0 ? fmt::to_string(entry.size) : "no size");
      return true;
    });
    if (!left_out.empty()) {
      options_.on_trouble(fmt::format("{}: --max-size leaves out{}\n", lab.name, left_out));
    }
    return cases;
  }

  // The file gets each case's rows at once, so that an interruption loses only the last case.
  void keep(const LabEntry& lab, std::vector<BenchRow> rows) {
    if (rows.empty()) return;
    const std::string table = as_table(rows);
    const fs::path& csv = options_.csv_path;
    for (BenchRow& row : rows) {
      row.edition = lab.edition(selection_.use_template);
      machine_.describe(row);
      if (!csv.empty()) machine_.add_peaks(row);
      results_.rows.push_back(row);
    }
    results_.has_failed |= std::ranges::count(rows, "failed", &BenchRow::outcome) > 0;
    options_.on_table(table);
    if (!csv.empty() && !is_stream(csv)) add_results(csv, rows);
  }

  PassingSteps check_and_count(const LabEntry& lab, bool counts, bool simulates) {
    CheckOptions options;
    options.backend = backend_;
    options.edition = lab.edition(selection_.use_template);
    options.count_traffic = counts;
    options.wants_step = [&](const LabStep& step) {
      return selection_.wants(step) && (simulates || backend_.is_gpu() || !step.is_cuda());
    };
    PassingSteps steps;
    std::vector<BenchRow> counted;
    check_lab(manifest_, lab, options, [&](const StepResult& result) {
      const bool is_simulated = result.step->is_cuda() && !backend_.is_gpu();
      if (counts && is_simulated && result.counts) {
        counted.push_back({.lab = lab.name,
                           .step = result.step->name,
                           .case_name = result.step->traffic_case,
                           .device = backend_.device,
                           .outcome = name_of(result.outcome()),
                           .counts = *result.counts});
        // Those of one kernel are for rules, and two other names have columns of their own.
        std::erase_if(counted.back().counts, [](const auto& count) {
          return count.first.starts_with("main.") || count.first == "threads" ||
                 count.first == "estimated_ms";
        });
      }
      results_.has_failed |= result.outcome() >= Outcome::unfinished;
      if (result.outcome() != Outcome::passed) {
        options_.on_trouble(describe(result));
      } else {
        (is_simulated ? steps.simulated : steps.real).push_back(result.step->name);
      }
    });
    // A table is of one case, and some steps are counted on their own.
    while (!counted.empty()) {
      const std::string name = counted.front().case_name;
      const auto others =
          std::stable_partition(counted.begin(), counted.end(),
                                [&](const BenchRow& row) { return row.case_name == name; });
      keep(lab, {counted.begin(), others});
      counted.erase(counted.begin(), others);
    }
    return steps;
  }

  void estimate(const LabEntry& lab, const Words& steps, const BenchmarkCase& entry) {
    const ScratchFolder scratch(manifest_.build_folder / "scratch");
    const Card& card = backend_.card;
    std::vector<BenchRow> rows;
    for (const std::string& step : steps) {
      show_progress(fmt::format("estimating {} / {} / {}", lab.name, step, entry.name));
      const Program& program = *lab.program(lab.edition(selection_.use_template), "sim", step);
      auto [verdict, row, share] =
          estimate_step(capture, program.executable.path, entry, {}, scratch.path());
      show_progress("");
      if (verdict.outcome == Outcome::skipped && verdict.summary.empty()) continue;
      if (verdict.outcome != Outcome::passed) {
        row.outcome = verdict.outcome == Outcome::skipped ? "skipped" : "failed";
        row.message = verdict.summary;
      }
      row.lab = lab.name;
      row.step = step;
      row.case_name = entry.name;
      row.series = entry.series;
      row.device = "simulated " + card.name;
      if (share < 1) row.device += fmt::format(" (scaled up from {:.2g}% of it)", 100 * share);
      if (card.peaks.contains(row.arithmetic)) {
        row.card_peak_gops = card.peaks.at(row.arithmetic);
        row.card_peak_gbps = card.peaks.at("memory");
      }
      rows.push_back(row);
    }
    keep(lab, rows);
  }

  void time(const LabEntry& lab, const Words& steps, const std::vector<BenchmarkCase>& cases) {
    const Program& program =
        *pick_program(lab, backend_, false, lab.edition(selection_.use_template), "");
    if (const Build built = build(manifest_, {program.executable.name}); !built.succeeded) {
      options_.on_trouble(
          fmt::format("{}{} is not timed: that needs all its steps to compile and link together\n",
                      built.diagnostics, lab.name));
      results_.has_failed = true;
      return;
    }

    std::map<std::string, std::set<std::string>> too_slow_in_series;
    std::map<std::string, std::vector<std::vector<BenchRow>>> cases_of_series;
    for (const BenchmarkCase& entry : cases) {
      std::set<std::string>& too_slow = too_slow_in_series[entry.series];
      std::vector<BenchRow> rows;
      std::string step_list;
      for (const std::string& step : steps) {
        if (!too_slow.contains(step)) {
          step_list += step + ',';
          continue;
        }
        rows.push_back({.lab = lab.name,
                        .step = step,
                        .case_name = entry.name,
                        .outcome = "skipped",
                        .message = "a smaller case already took seconds"});
      }
      if (!step_list.empty()) {
        std::ranges::move(time_case(lab, program, entry.name, step_list), std::back_inserter(rows));
      }
      for (BenchRow& row : rows) {
        row.series = entry.series;
        if (row.median_ms > slow_run_milliseconds && entry.series != thread_series) {
          too_slow.insert(row.step);
        }
      }
      keep(lab, rows);
      if (!entry.series.empty()) cases_of_series[entry.series].push_back(rows);
    }
    for (const auto& [series, timed_cases] : cases_of_series) {
      const auto crossover = find_crossover(series, timed_cases, host_device().name);
      if (!crossover) continue;
      options_.on_table(as_text(*crossover));
      results_.crossovers.push_back(*crossover);
    }
  }

  static std::vector<BenchRow> time_case(const LabEntry& lab, const Program& program,
                                         const std::string& case_name, const std::string& steps) {
    show_progress(fmt::format("timing {} / {}", lab.name, case_name));
    const Ending ending = capture({.words = {program.executable.path, "--bench", "--json", "--case",
                                             case_name, "--step", steps},
                                   .time_limit = case_time_limit});
    show_progress("");
    std::vector<BenchRow> rows = read_rows(lab.name, case_name, ending.output);

    // What ended the whole program has no row yet.
    const Verdict verdict = judge_ending(case_name, ending, case_time_limit);
    if (verdict.outcome != Outcome::passed && (ending.signal != 0 || !ending.errors.empty())) {
      rows.push_back({.lab = lab.name,
                      .step = rows.empty() ? "all steps" : "the step after " + rows.back().step,
                      .case_name = case_name,
                      .outcome = verdict.outcome == Outcome::skipped ? "skipped" : "failed",
                      .message = verdict.summary});
    }
    return rows;
  }

  const Manifest& manifest_;
  const BenchOptions& options_;
  const Selection& selection_;
  const Backend& backend_;
  Machine machine_;
  BenchResults results_;
};

}  // namespace

BenchResults run_benchmarks(const Manifest& manifest, const std::vector<const LabEntry*>& labs,
                            const BenchOptions& options) {
  const fs::path& csv = options.csv_path;
  if (!csv.empty()) require_room_for_results(csv);
  Benchmark benchmark(manifest, options);
  benchmark.require_cases(labs);
  for (const LabEntry* lab : labs) benchmark.add(*lab);
  if (!csv.empty() && is_stream(csv)) add_results(csv, benchmark.results().rows);
  return benchmark.results();
}

}  // namespace wb::cli
