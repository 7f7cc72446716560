#include "check/step_checker.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <wb/error.hpp>
#include <wb/files.hpp>

#include "check/cases.hpp"
#include "system/encodings.hpp"
#include "system/terminal.hpp"

namespace wb::cli {

StepChecker::StepChecker(const Manifest& manifest, const LabEntry& lab, const LabStep& step,
                         const CheckOptions& options, const fs::path& source)
    : manifest_(manifest),
      options_(options),
      result_{&lab, &step, source},
      program_(
          pick_program(lab, options.backend, step.is_cuda(), options.edition, step.name, source)),
      scratch_(std::in_place, manifest.build_folder / "scratch") {
  if (std::string reason = options.backend.obstacle_to(step);
      program_ == nullptr || !reason.empty()) {
    program_ = nullptr;
    if (reason.empty()) reason = fmt::format("this build has no {} of it", options.edition);
    result_.verdicts.push_back({"", Outcome::skipped, reason});
    return;
  }
  result_.source = program_->source;
  if (step.is_cuda() && (options.count_traffic || !step.requirements.empty())) {
    counted_program_ = lab.program(options.edition, "sim", step.name, source);
  }
  if (step.tool != Tool::none && inspection_obstacle(manifest, step).empty()) {
    inspection_ = inspection_of(manifest, lab, step, *program_);
  }
}

StepChecker::StepChecker(const Manifest& manifest, const LabEntry& lab, const LabStep& step,
                         const CheckOptions& options, ConfinedProgram program)
    : manifest_(manifest),
      options_(options),
      result_{&lab, &step, {}},
      confined_(std::move(program)) {
  if (confined_->inspection) inspection_ = {*confined_->inspection, {}};
}

Words StepChecker::targets() const {
  if (program_ == nullptr) return {};
  Words targets{program_->executable.name};
  if (counted_program_ != nullptr) targets.push_back(counted_program_->executable.name);
  if (inspection_) targets = targets + inspection_->targets;
  // clang accepts code that nvcc refuses, and a student should learn that before marking.
  const Program* for_gpu = result_.lab->program("template", "gpu", result_.step->name);
  if (options_.edition == "template" && for_gpu != nullptr)
    return targets + for_gpu->object_targets;
  return targets;
}

void StepChecker::reject_build(const std::string& diagnostics) {
  for (const fs::directory_entry& file : fs::directory_iterator(result_.source.parent_path())) {
    const std::string name = file.path().filename();
    if (!file.is_regular_file() || diagnostics.find(name) == std::string::npos ||
        utf16_kind(read_file(file)).empty())
      continue;
    result_.verdicts.push_back(
        {"", Outcome::compile_error, name + " is saved as UTF-16. Save it as UTF-8"});
    return;
  }
  result_.verdicts.push_back({"", Outcome::compile_error, "it does not compile", diagnostics});
}

Ending StepChecker::run(Command command) const {
  // On a busy machine, threads that spin at a barrier would use up the time limit.
  // A check shows no times, so the simulator need not rehearse launches to estimate them.
  command.environment = command.environment +
                        Words{gap_status_setting(), "OMP_WAIT_POLICY=passive", "WB_SIM_ESTIMATE=0"};
  return confined_ ? confined_->run(command) : capture(command);
}

fs::path StepChecker::output_of(const StoredCase& stored) const {
  return output_folder() / (stored.name + stored.expected.extension().string());
}

Words StepChecker::flags_for(const StoredCase& stored) const {
  // A confined program starts in another folder than ours.
  const auto in_full = [](const fs::path& path) { return path.string(); };
  return input_flags(stored, confined_ ? +in_full : shown) + stored.output_flags(output_of(stored));
}

Words StepChecker::command_for(std::span<const StoredCase> cases) const {
  Words words{executable()};
  for (const StoredCase& stored : cases) {
    if (&stored != cases.data()) words.emplace_back("--then");
    words = words + flags_for(stored);
  }
  return words;
}

std::string StepChecker::repeat_command(const StoredCase& stored, const Words& run_flags) const {
  Words flags = input_flags(stored) +
                Words{"-e", shown(stored.is_plain() ? stored.expected : stored.description)};
  const Tolerance tolerance = stored.is_plain() ? stored.tolerance : Tolerance();
  if (tolerance.absolute > 0)
    flags = flags + Words{"--atol", fmt::format("{}", tolerance.absolute)};
  if (tolerance.relative > 0)
    flags = flags + Words{"--rtol", fmt::format("{}", tolerance.relative)};
  if (options_.edition == "wrong" || options_.edition == "right") {
    if (!inspection_ || run_flags.empty())
      return shell_text(Words{shown(program_->executable.path)} + flags);
    const Command& tool = inspection_->command;
    return shell_text(Words{"env"} + tool.environment + tool.words + flags);
  }

  Words words{"run", result_.lab->name};
  if (options_.edition == "template") words.emplace_back("--template");
  return wb_command(words + run_flags + Words{"--", "--step", result_.step->name} + flags);
}

Verdict StepChecker::with_output_judged(const StoredCase& stored, Verdict verdict) const {
  if (has_passed(verdict)) {
    const fs::path picture = manifest_.build_folder / "differences" / result_.lab->name /
                             fmt::format("{}.{}.bmp", result_.source.stem().string(), stored.name);
    const std::string warnings = verdict.details;
    verdict = judge_output(stored, output_of(stored), confined_ ? fs::path() : picture);
    verdict.details += warnings;
  }
  if (verdict.is_failure()) {
    verdict.repeat =
        repeat_command(stored, result_.step->is_cuda() ? options_.backend.flags() : Words());
  }
  return verdict;
}

Verdict StepChecker::judge_run(const StoredCase& stored, const Ending& ending) const {
  // A program that makes its own input judges its result too, and fails if that is wrong. An
  // error that it reports, such as a race, says more than the values do.
  const bool has_error = !line_with(ending.errors, "error: ").empty();
  if (ending.status == exit_failed && !has_error && fs::exists(output_of(stored))) {
    Verdict of_output = with_output_judged(stored, {stored.name});
    if (of_output.outcome == Outcome::wrong_answer) return of_output;
  }
  return with_output_judged(stored, judge_ending(stored.name, ending, time_limit()));
}

void StepChecker::start(const std::vector<StoredCase>& cases) {
  for (const StoredCase& stored : cases) {
    if (!case_suits(stored.steps, result_.step->name)) continue;
    if (options_.cases.wants(stored.name)) cases_.push_back(stored);
    if (stored.name == result_.step->traffic_case) traffic_case_ = stored;
  }
  if (cases_.empty() && program_ == nullptr) result_.verdicts.clear();  // nothing was skipped
  if (result_.verdicts.empty() && on_gpu()) result_.verdicts = run_in_one_process(cases_);
}

// Returns nothing if the cases must run alone to tell what happened.
std::vector<Verdict> StepChecker::run_in_one_process(std::span<const StoredCase> cases) {
  if (cases.size() < 2) return {};
  for (const StoredCase& stored : cases) fs::remove(output_of(stored));
  const auto keep_failure = [&](Verdict verdict) {
    verdict.details +=
        "Each case passes alone, so there is a race, or a call leaves state behind.\n";
    if (!confined_) verdict.repeat = shell_text(command_for(cases));
    failure_in_one_process_ = verdict;
  };

  const Seconds limit = 2 * time_limit();
  const Verdict ending =
      judge_ending("", run({.words = command_for(cases), .time_limit = limit}), limit);
  if (ending.outcome == Outcome::unfinished) return {ending};
  if (!has_passed(ending)) {
    if (ending.outcome != Outcome::time_out && ending.is_failure()) keep_failure(ending);
    return {};
  }
  std::vector<Verdict> verdicts;
  for (const StoredCase& stored : cases) {
    if (!fs::exists(output_of(stored))) return {};  // it was skipped
    verdicts.push_back(
        with_output_judged(stored, {stored.name, Outcome::passed, "", ending.details}));
    if (!has_passed(verdicts.back())) {
      keep_failure(verdicts.back());
      return {};
    }
  }
  return verdicts;
}

void StepChecker::run_cases_alone() {
  // The cases run side by side, so the simulator need not.
  Words environment{"WB_SIM_CHECKS=1"};
  if (cases_.size() > 1) environment.emplace_back("WB_SIM_WORKERS=1");
  const auto try_case = [&](const StoredCase& stored) {
    fs::remove(output_of(stored));
    const Ending ending = run({Words{executable()} + flags_for(stored), environment, time_limit()});
    return judge_run(stored, ending);
  };
  if (confined_) {
    for (const StoredCase& stored : cases_) {
      if (result_.verdicts.emplace_back(try_case(stored)).outcome > Outcome::skipped) break;
    }
  } else {
    result_.verdicts.resize(cases_.size());
    in_parallel(cases_.size(), options_.jobs, [&](std::size_t index) {
      show_progress(
          fmt::format("{} / {} / {}", result_.lab->name, result_.step->name, cases_[index].name));
      result_.verdicts[index] = try_case(cases_[index]);
    });
    show_progress("");
  }

  if (result_.outcome() != Outcome::passed) return;

  // A step that works only once would fail on a GPU, so it must fail here too.
  constexpr std::size_t few = 5;
  if (result_.step->is_cuda() && !on_gpu())
    run_in_one_process(std::span(cases_).first(std::min(few, cases_.size())));
  if (failure_in_one_process_) result_.verdicts.push_back(*failure_in_one_process_);
}

// A GPU promises no order of blocks. The case with the most input has the most blocks to reorder.
void StepChecker::try_other_orders() {
  constexpr std::uintmax_t most_bytes = 1 << 20;
  const auto size_of = [](const StoredCase& stored) {
    std::uintmax_t bytes = 0;
    for (const fs::path& input : stored.inputs) bytes += fs::file_size(input);
    return bytes > most_bytes ? 0 : bytes;
  };
  if (cases_.empty() || (on_gpu() && counted_program_ == nullptr)) return;
  const StoredCase& stored = *std::ranges::max_element(cases_, {}, size_of);
  const fs::path& program = on_gpu() ? counted_program_->executable.path : executable();
  for (const std::string order : {"reverse", "1", "2"}) {
    fs::remove(output_of(stored));
    const Ending ending = run({Words{program} + flags_for(stored),
                               {"WB_SIM_ORDER=" + order, "WB_SIM_CHECKS=1", "WB_SIM_ESTIMATE=0"},
                               time_limit()});
    Verdict verdict = judge_run(stored, ending);
    if (!verdict.is_failure()) continue;
    verdict.summary += order == "reverse" ? ", when the blocks run backwards"
                                          : ", when the blocks are interleaved";
    verdict.details +=
        "It passes when each block runs after the one before, which a GPU does not promise.\n";
    verdict.repeat = repeat_command(stored, {"--on", "sim", "--order", order});
    if (options_.edition == "wrong" || options_.edition == "right")
      verdict.repeat = "WB_SIM_ORDER=" + order + ' ' + verdict.repeat;
    result_.verdicts.push_back(verdict);
    return;
  }
}

void StepChecker::run_sanitizers() {
  const fs::path beside_nvcc =
      fs::path(manifest_.toolchain.nvcc).replace_filename("compute-sanitizer");
  const Words tools{"memcheck", "racecheck", "initcheck", "synccheck"};
  constexpr int slowdown = 30;
  std::vector<Verdict> verdicts(tools.size());
  in_parallel(tools.size(), options_.jobs, [&](std::size_t index) {
    const fs::path log = output_folder() / (tools[index] + ".log");
    const Words sanitizer{fs::exists(beside_nvcc) ? beside_nvcc.string() : "compute-sanitizer",
                          "--tool",
                          tools[index],
                          "--error-exitcode",
                          "1",
                          "--print-limit",
                          "3",
                          "--show-backtrace",
                          "device"};
    const Ending ending = run({.words = sanitizer + Words{"--log-file", log} + command_for(cases_),
                               .time_limit = slowdown * time_limit()});
    Verdict& verdict = verdicts[index] =
        judge_ending(tools[index], ending, slowdown * time_limit());
    if (verdict.outcome == Outcome::fault && fs::exists(log)) {
      verdict.summary = "compute-sanitizer found a fault";
      verdict.details = read_file(log);
    }
  });
  result_.verdicts.insert(result_.verdicts.end(), verdicts.begin(), verdicts.end());
}

StepResult StepChecker::finish() {
  const std::optional<Verdict> inspected = result_.verdicts.empty() ? inspect() : std::nullopt;
  if (result_.verdicts.empty()) run_cases_alone();
  if (result_.outcome() != Outcome::passed) return result_;
  if (inspected) result_.verdicts.push_back(*inspected);
  if (result_.step->is_cuda()) try_other_orders();
  if (result_.failed()) return result_;
  if (options_.sanitize && on_gpu()) run_sanitizers();
  if (options_.cases.wants(result_.step->traffic_case)) count_traffic();
  return result_;
}

}  // namespace wb::cli
