#include "bench/estimate.hpp"

#include <algorithm>
#include <map>

#include <nlohmann/json.hpp>
#include <wb/error.hpp>
#include <wb/files.hpp>

namespace wb::cli {
namespace {

constexpr Seconds time_limit(120);

// The limit under which the kernels spend most of their time, unless that is the lesser part.
std::string main_limit(const nlohmann::json& profile, double whole_milliseconds) {
  std::map<std::string, double> times;
  double in_kernels = 0;
  for (const nlohmann::json& kernel : profile.at("kernels")) {
    const double time = kernel.value("estimated_ms", 0.0);
    times[kernel.value("limited_by", "")] += time;
    in_kernels += time;
  }
  if (in_kernels < whole_milliseconds / 2) return "copies and calls";
  return std::ranges::max_element(times, {}, [](const auto& entry) { return entry.second; })->first;
}

bool fits_timeline(const nlohmann::json& profile, double milliseconds) {
  constexpr double slack_milliseconds = 0.1;
  return std::ranges::any_of(profile.at("timeline"), [&](const nlohmann::json& span) {
    return milliseconds <= span.at("estimated_end_ms").get<double>() + slack_milliseconds;
  });
}

}  // namespace

Estimate estimate_step(const std::function<Ending(const Command&)>& run, const fs::path& program,
                       const BenchmarkCase& entry, const Words& case_flags,
                       const fs::path& folder) {
  const std::string& case_name = entry.name;
  const auto setback = [&](Outcome outcome, const std::string& summary) {
    return Estimate{{case_name, outcome, summary}};
  };
  // With a profile, events leave the host's own time out, so they are the same on every machine.
  const fs::path path = folder / "estimate.json";
  fs::remove(path);
  const Ending ending =
      run({Words{program, "--bench", "--json", "--case", case_name} + case_flags,
           {"WB_SIM_CHECKS=0", "WB_SIM_ESTIMATE=1", "WB_SIM_PROFILE=" + path.string(),
            "WB_SIM_SHRINK=" + std::to_string(entry.times_smaller),
            entry.is_uneven ? "WB_SIM_SAMPLE=0" : "WB_SIM_SAMPLE=1"},
           time_limit});
  std::vector<BenchRow> rows = read_rows("", case_name, ending.output);
  std::erase_if(rows, [](const BenchRow& row) { return row.role == "peer"; });
  if (rows.size() == 1 && rows[0].outcome != "passed") {
    return setback(rows[0].outcome == "skipped" ? Outcome::skipped : Outcome::wrong_answer,
                   rows[0].message);
  }
  if (rows.empty() && ending.status == exit_unavailable) return setback(Outcome::skipped, "");
  const Verdict verdict = judge_ending(case_name, ending, time_limit);
  if (verdict.outcome != Outcome::passed) return {verdict};
  if (rows.size() != 1 || !(rows[0].estimated_ms > 0) || !fs::exists(path)) {
    return setback(Outcome::fault, "the program did not report one estimate");
  }

  BenchRow& row = rows[0];
  const auto profile = nlohmann::json::parse(read_file(path));
  if (!fits_timeline(profile, *row.estimated_ms)) {
    return setback(Outcome::skipped,
                   "its time does not come from CUDA events, so it is no estimate");
  }
  row.limited_by = main_limit(profile, *row.estimated_ms);
  const double share = profile.at("gpu_share");
  for (std::optional<double>* amount : {&row.rate, &row.operations, &row.bytes}) {
    if (*amount) **amount /= share;
  }
  return {{case_name, Outcome::passed}, row, share};
}

}  // namespace wb::cli
