#include "study/progress.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <wb/files.hpp>

#include "build/builder.hpp"
#include "check/checker.hpp"
#include "system/terminal.hpp"

namespace wb::cli {
namespace {

// The line of the first gap that is not in a comment, or 0.
std::size_t first_gap(const fs::path& source) {
  if (!fs::exists(source)) return 0;
  const std::string text = read_file(source);
  constexpr std::string_view gap = "WB_TODO()";
  for (std::size_t at = text.find(gap); at != std::string::npos; at = text.find(gap, at + 1)) {
    const std::size_t line_start = text.rfind('\n', at) + 1;
    if (text.find("//", line_start) > at) return std::count(text.data(), &text[at], '\n') + 1;
  }
  return 0;
}

std::string place_of_gap(fs::path source) {
  for (const fs::path& extension : {source.extension(), fs::path(".cl")}) {
    const std::size_t line = first_gap(source.replace_extension(extension));
    if (line != 0) return fmt::format("{}:{}", shown(source), line);
  }
  return {};
}

// When the rules, the cases or the checker last changed.
fs::file_time_type time_of_the_checks(const Manifest& manifest, const LabEntry& lab) {
  fs::file_time_type newest = std::max(fs::last_write_time(manifest.build_folder / "manifest.json"),
                                       fs::last_write_time("/proc/self/exe"));
  std::error_code no_cases;
  for (const auto& entry : fs::recursive_directory_iterator(lab.datasets_folder, no_cases)) {
    newest = std::max(newest, entry.last_write_time(no_cases));
  }
  return newest;
}

fs::path record_of_pass(const Manifest& manifest, const Backend& backend, const LabEntry& lab,
                        const LabStep& step) {
  return progress_file(manifest, lab, step, "passed_on_" + backend.name);
}

fs::path remembered_step_file(const Manifest& manifest) {
  return manifest.build_folder / "progress" / "current";
}

}  // namespace

fs::path template_of(const LabEntry& lab, const LabStep& step) {
  return lab.folder / "template" / step.file;
}

fs::path progress_file(const Manifest& manifest, const LabEntry& lab, const LabStep& step,
                       const std::string& kind) {
  const fs::path folder = manifest.build_folder / "progress" / lab.name;
  fs::create_directories(folder);
  return folder / (step.name + '.' + kind);
}

void remember_step(const Manifest& manifest, const LabEntry& lab, const LabStep& step) {
  fs::create_directories(remembered_step_file(manifest).parent_path());
  write_file(remembered_step_file(manifest), lab.name + '\n' + step.name + '\n');
}

void record_outcome(const Manifest& manifest, const Backend& backend, const StepResult& result) {
  const fs::path record = record_of_pass(manifest, backend, *result.lab, *result.step);
  fs::remove(record);
  if (result.outcome() == Outcome::passed) write_file(record, "");
}

Progress::Progress(const Manifest& manifest, Backend backend)
    : manifest_(manifest), backend_(std::move(backend)) {}

std::vector<const LabStep*> Progress::unchanged_since_passing(const LabEntry& lab) const {
  std::map<const LabStep*, const Program*> programs;
  Words targets;
  for (const LabStep& step : lab.steps) {
    const Program* program = pick_program(lab, backend_, step.is_cuda(), "template", step.name);
    if (program == nullptr || !fs::exists(record_of_pass(manifest_, backend_, lab, step))) continue;
    programs[&step] = program;
    targets.push_back(program->executable.name);
  }
  // The build knows all that a step is made of, and links it again if any of that has changed.
  if (targets.empty() || !build(manifest_, targets).succeeded) return {};
  const fs::file_time_type checks = time_of_the_checks(manifest_, lab);
  std::vector<const LabStep*> unchanged;
  for (const auto& [step, program] : programs) {
    if (fs::last_write_time(record_of_pass(manifest_, backend_, lab, *step)) >
        std::max(checks, fs::last_write_time(program->executable.path))) {
      unchanged.push_back(step);
    }
  }
  return unchanged;
}

std::vector<Standing> Progress::check(const LabEntry& lab,
                                      const std::vector<const LabStep*>& steps) const {
  std::vector<Standing> standings;
  standings.reserve(steps.size());
  for (const LabStep* step : steps) {
    standings.push_back({&lab, step, Outcome::skipped, "it has no case"});
  }
  CheckOptions options;
  options.backend = backend_;
  options.edition = lab.edition(true);
  options.wants_step = [&](const LabStep& step) { return std::ranges::count(steps, &step) > 0; };
  check_lab(manifest_, lab, options, [&](const StepResult& result) {
    const Outcome outcome = result.outcome();
    *std::ranges::find(standings, result.step, &Standing::step) = {
        &lab, result.step, outcome,
        std::ranges::find(result.verdicts, outcome, &Verdict::outcome)->summary, result};
    record_outcome(manifest_, backend_, result);
  });
  return standings;
}

Standing Progress::check(const LabEntry& lab, const LabStep& step) {
  forget(lab);
  return check(lab, std::vector{&step}).front();
}

const std::vector<Standing>& Progress::in(const LabEntry& lab) {
  if (known_.contains(&lab)) return known_[&lab];
  const std::vector<const LabStep*> passing = unchanged_since_passing(lab);
  std::vector<const LabStep*> doubtful;
  std::vector<Standing> standings;
  for (const LabStep& step : lab.steps) {
    if (const std::string obstacle = backend_.obstacle_to(step); !obstacle.empty()) {
      standings.push_back({&lab, &step, Outcome::skipped, obstacle});
    } else if (std::ranges::count(passing, &step) > 0) {
      standings.push_back({&lab, &step, Outcome::passed});
    } else if (const std::string gap = place_of_gap(template_of(lab, step)); !gap.empty()) {
      standings.push_back({&lab, &step, Outcome::unfinished, gap});
    } else {
      doubtful.push_back(&step);
    }
  }
  if (!doubtful.empty()) std::ranges::move(check(lab, doubtful), std::back_inserter(standings));
  std::ranges::sort(standings, {}, &Standing::step);
  return known_[&lab] = std::move(standings);
}

std::optional<Standing> Progress::current(const std::vector<const LabEntry*>& labs) {
  const fs::path file = remembered_step_file(manifest_);
  Words last = fs::exists(file) ? split(read_file(file), '\n') : Words();
  last.resize(2);

  std::vector<const LabEntry*> in_turn = labs;
  std::rotate(in_turn.begin(), std::ranges::find(in_turn, last[0], &LabEntry::name), in_turn.end());
  for (const LabEntry* lab : in_turn) {
    std::vector<Standing> steps = in(*lab);
    const auto from = std::ranges::find_if(steps, [&](const Standing& standing) {
      return lab->name == last[0] && standing.step->name == last[1];
    });
    std::rotate(steps.begin(), from, steps.end());
    const auto open = std::ranges::find_if(steps, &Standing::is_open);
    if (open != steps.end()) return *open;
  }
  return std::nullopt;
}

}  // namespace wb::cli
