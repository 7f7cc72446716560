#include "grading/grader.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <wb/files.hpp>

#include "check/cases.hpp"
#include "check/check_report.hpp"
#include "check/step_checker.hpp"
#include "system/terminal.hpp"

namespace wb::cli {
namespace {

constexpr std::size_t most_detail_lines = 30;
constexpr std::size_t longest_summary = 400;
constexpr unsigned least_megabytes_for_timing = 8192;  // benchmark cases are made in memory
constexpr double suspicious_ratio = 1.5;

std::vector<const Program*> models_of(const LabEntry& lab, const LabStep& step,
                                      const Backend& backend) {
  std::vector<const Program*> models;
  if (step.is_cuda() && backend.is_gpu())
    models.push_back(lab.program("solution", "sim", step.name));
  models.push_back(pick_program(lab, backend, step.is_cuda(), "solution", step.name));
  std::erase(models, nullptr);
  return models;
}

const Program* traced_model(const LabEntry& lab, const LabStep& step) {
  return lab.program("solution", "traced", step.name);
}

fs::path program_in(const Cell& cell, const Program& model) {
  return cell.path() / ("program_" + model.backend);
}

// The tool gave up, or the step does not build for it. That says nothing against the step.
bool is_beyond_the_tool(const Verdict& verdict) {
  return (verdict.case_name == faults_check || verdict.case_name == traffic_check) &&
         (verdict.outcome == Outcome::skipped || verdict.outcome == Outcome::compile_error);
}

// It was given only what the solution can do here, so a skip is its own idea.
Verdict first_setback(const StepResult& result) {
  for (const Verdict& verdict : result.verdicts) {
    if (verdict.outcome == Outcome::skipped) {
      return {verdict.case_name, Outcome::fault,
              "it says that it cannot run here, where the solution does: " + verdict.summary};
    }
    if (verdict.outcome != Outcome::passed) return verdict;
  }
  return {};
}

// On a full disk everyone fails to compile.
void require_room(const fs::path& folder) {
  constexpr std::uintmax_t least_bytes = 32 << 20;
  if (fs::space(folder).available < least_bytes) {
    throw SandboxFailure(fmt::format("the disk of {} is full", folder.string()));
  }
}

[[noreturn]] void reject_solution(StepResult result) {
  for (Verdict& verdict : result.verdicts) verdict.repeat.clear();  // its files go with the sandbox
  throw Error(
      "the solution itself fails in the sandbox, so nothing was graded. Raise --time-limit or "
      "--memory-limit, or --show a folder that it lacks.\n" +
      describe(result));
}

}  // namespace

void require_gradable(const Manifest& manifest, const LabEntry& lab, const GradeOptions& options) {
  if (lab.edition(false) != "solution") {
    throw InputError("grading needs the lab's solution, and a build with -DBUILD_SOLUTION=ON");
  }
  for (const LabStep& step : lab.steps) {
    if (!options.check.wants_step(step) || options.without_rules) continue;
    const std::string obstacle = inspection_obstacle(manifest, step);
    if (step.obstacle.empty() && !obstacle.empty()) {
      throw InputError(fmt::format(
          "{} cannot be checked for faults or by its rules, since {}. --without-rules marks the "
          "answers alone",
          step.name, obstacle));
    }
    const bool has_unchecked_rules = step.is_cuda() && !step.requirements.empty() &&
                                     lab.program("solution", "gpu", step.name) != nullptr &&
                                     lab.program("solution", "sim", step.name) == nullptr;
    if (has_unchecked_rules) {
      throw InputError(fmt::format(
          "this build has no simulator to check the rules of {}, so any right answer would earn "
          "its "
          "marks. wb doctor says what is missing; --without-rules marks the answers alone",
          step.name));
    }
  }
}

std::vector<const Program*> models_for(const LabEntry& lab, const CheckOptions& options) {
  std::vector<const Program*> models;
  for (const LabStep& step : lab.steps) {
    if (!options.wants_step(step)) continue;
    std::ranges::copy(models_of(lab, step, options.backend), std::back_inserter(models));
    if (const Program* model = traced_model(lab, step)) models.push_back(model);
  }
  return models;
}

Grader::Grader(const Manifest& manifest, const LabEntry& lab, const GradeOptions& options)
    : manifest_(manifest),
      lab_(lab),
      options_(options.check),
      partial_credit_(options.partial_credit),
      estimates_speed_(options.estimates_speed),
      templates_(fresh_templates(manifest, lab)),
      sandbox_(options.sandbox),
      kit_(manifest, lab, models_for(lab, options_), sandbox_) {
  cases_ = make_cases();
  if (!options.card.choice.empty()) {
    const fs::path card = sandbox_.shared_folder() / "card.json";
    fs::copy_file(options.card.file, card);
    sandbox_.set_variable("WB_SIM_GPU=" + card.string());
  }
  std::vector<fs::path> hidden = options.hidden_folders;
  std::vector<fs::path> witnesses = options.witnesses;
  hidden.insert(hidden.end(), {manifest.source_folder, manifest.build_folder});
  witnesses.push_back(lab.folder / "solution");
  for (const LabStep& step : lab.steps) {
    if (!options_.wants_step(step)) continue;
    Plan& plan = plans_.emplace_back(Plan{&step});
    plan.obstacle = options_.backend.obstacle_to(step);
    for (const Program* model : models_of(lab, step, options_.backend)) {
      const bool has_tool = step.tool != Tool::none && inspection_obstacle(manifest, step).empty();
      plan.rounds.push_back({model, cases_, has_tool});
      witnesses.insert(witnesses.end(), {model->source, model->executable.path});
    }
  }
  sandbox_.seal(hidden, witnesses);

  const SourceFiles solution = read_sources(lab.folder / "solution");
  in_parallel(plans_.size(), options_.jobs,
              [&](std::size_t index) { calibrate(plans_[index], solution); });
  if (std::ranges::all_of(plans_, [](const Plan& plan) { return plan.rounds.empty(); })) {
    throw Error("no step can run here: " + plans_.at(0).obstacle);
  }
}

// The inputs are copied to where programs can read them. The answers stay behind.
std::vector<StoredCase> Grader::make_cases() const {
  std::vector<StoredCase> cases = generate_cases(lab_, options_.seed, sandbox_.private_folder());
  for (StoredCase& stored : cases) {
    const fs::path folder = sandbox_.shared_folder() / "cases" / stored.name;
    fs::create_directories(folder);
    for (fs::path& input : stored.inputs) {
      const fs::path shared =
          folder / std::to_string(&input - stored.inputs.data()) / input.filename();
      fs::create_directory(shared.parent_path());
      fs::copy_file(input, shared);
      input = shared;
    }
  }
  return cases;
}

StepResult Grader::check(const Cell& cell, const LabStep& step, const Round& round) const {
  const Program& model = *round.model;
  const fs::path program = program_in(cell, model);
  const Verdict built = kit_.build(cell, model, program);
  if (built.is_failure()) return {&lab_, &step, {}, {built}};

  const bool on_gpu = model.backend == "gpu" && options_.backend.is_gpu();
  CheckOptions options = options_;
  options.backend.name = on_gpu ? "gpu" : "sim";
  options.sanitize = lab_.program("solution", "sim", step.name) == nullptr;
  options.jobs = 1;
  const auto run = [&](const Command& command) { return cell.run(command, on_gpu); };
  ConfinedProgram confined{program, round.is_counted(step) && !step.requirements.empty(), run};
  if (round.is_inspected && step.tool == Tool::oclgrind) {
    confined.inspection =
        under_oclgrind(kit_.oclgrind_plugin(), program, kit_.kernel_in(cell, step));
  } else if (round.is_inspected) {
    const Program& twin = *traced_model(lab_, step);
    Verdict twin_built = kit_.build(cell, twin, program_in(cell, twin));
    twin_built.case_name = faults_check;
    if (twin_built.is_failure()) return {&lab_, &step, {}, {twin_built}};
    confined.inspection = traced(program_in(cell, twin));
  }
  StepChecker checker(manifest_, lab_, step, options, confined);
  checker.start(round.cases);
  return checker.finish();
}

void Grader::calibrate(Plan& plan, const SourceFiles& solution) const {
  const Cell cell(sandbox_);
  kit_.furnish(cell, solution);
  for (Round& round : plan.rounds) {
    const StepResult result = check(cell, *plan.step, round);
    if (result.outcome() >= Outcome::unfinished) reject_solution(result);
    if (std::ranges::any_of(result.verdicts, [](const Verdict& verdict) {
          return verdict.case_name == faults_check && verdict.outcome == Outcome::skipped;
        })) {
      round.is_inspected = false;  // the tool cannot follow the solution itself
    }
    plan.obstacle = result.verdicts.empty() ? "no case is for it" : result.verdicts.front().summary;
    std::erase_if(round.cases, [&](const StoredCase& stored) {
      const auto verdict = std::ranges::find(result.verdicts, stored.name, &Verdict::case_name);
      return verdict == result.verdicts.end() || verdict->outcome != Outcome::passed;
    });
  }
  std::erase_if(plan.rounds, [](const Round& round) { return round.cases.empty(); });
  if (plan.step->speed_marks == 0 || plan.rounds.empty()) return;
  const bool is_simulated = plan.rounds.back().model->backend == "sim";
  if (estimates_speed_ ? is_simulated && plan.step->is_cuda()
                       : options_.backend.is_gpu() && !is_simulated) {
    calibrate_speed(plan, cell);
  }
}

Timing Grader::time_in(const Cell& cell, const Plan& plan, const BenchmarkCase& entry) const {
  const unsigned megabytes = std::max(sandbox_.megabytes(), least_megabytes_for_timing);
  const auto run = [&](const Command& command) {
    return cell.run(command, !estimates_speed_, megabytes);
  };
  const fs::path program = program_in(cell, *plan.rounds.back().model);
  return (estimates_speed_ ? estimate_program : time_program)(run, program, entry);
}

void Grader::calibrate_speed(Plan& plan, const Cell& cell) const {
  for (const BenchmarkCase& entry : speed_cases(lab_, *plan.step, estimates_speed_)) {
    const Timing timing = time_in(cell, plan, entry);
    if (timing.verdict.outcome == Outcome::skipped) continue;
    if (timing.verdict.is_failure()) reject_solution({&lab_, plan.step, {}, {timing.verdict}});
    plan.speed_case = entry;
    plan.solution_milliseconds = timing.milliseconds;
    return;
  }
}

bool Grader::copy_case(const Verdict& verdict, const fs::path& folder) const {
  const auto stored = std::ranges::find(cases_, verdict.case_name, &StoredCase::name);
  if (stored == cases_.end()) return false;
  fs::create_directories(folder);
  std::vector<fs::path> files = stored->inputs;
  for (const StoredOutput& output : stored->outputs()) {
    files.push_back(output.expected);
    if (!output.element_tolerances.empty()) files.push_back(output.element_tolerances);
  }
  if (!stored->is_plain()) files.push_back(stored->description);
  for (const fs::path& file : files) write_file(folder / file.filename(), read_file(file));
  return true;
}

std::string Grader::headline() const {
  std::string text = fmt::format("Sandbox: {}. The solution passes in it.", sandbox_.mode());
  for (const Plan& plan : plans_) {
    if (plan.rounds.empty()) {
      text += fmt::format("\n{} is not marked: {}", plan.step->name, plan.obstacle);
    } else if (options_.backend.is_gpu() && plan.rounds.back().model->backend == "sim") {
      text += fmt::format("\n{} is marked without the GPU: {}", plan.step->name, plan.obstacle);
    }
    if (plan.solution_milliseconds > 0) {
      text += fmt::format("\n{} takes it {}{:.4g} ms on {}", plan.step->name,
                          estimates_speed_ ? "an estimated " : "", plan.solution_milliseconds,
                          plan.speed_case.name);
    }
  }
  return text;
}

// A step's gaps may also lie in files that are no step of their own.
bool Grader::is_untouched(const LabStep& step, const SourceFiles& files) const {
  return std::ranges::all_of(files, [&](const auto& entry) {
    const auto& [name, text] = entry;
    const bool is_another_step =
        name != step.file && std::ranges::count(lab_.steps, name, &LabStep::file) > 0;
    // A student's own header counts only through an edited file that includes it.
    return is_another_step || !templates_.contains(name) || is_same_text(text, templates_.at(name));
  });
}

void Grader::mark(const Plan& plan, const SourceFiles& files, StepMarks& marks) const {
  const Cell cell(sandbox_);
  kit_.furnish(cell, files);
  for (const Round& round : plan.rounds) {
    StepResult result = check(cell, *plan.step, round);
    const auto unchecked = std::ranges::find_if(result.verdicts, is_beyond_the_tool);
    if (plan.step->tool != Tool::none && unchecked != result.verdicts.end()) {
      const bool is_built = unchecked->outcome != Outcome::compile_error;
      const std::string reason = is_built ? unchecked->summary.substr(0, longest_summary)
                                          : "it does not build for the tracer";
      marks.note += fmt::format("Its faults and rules could not all be checked: {}\n", reason);
      marks.flags.push_back(marks.step + " could not be checked in full, so read its code");
      std::erase_if(result.verdicts, is_beyond_the_tool);
      if (!is_built) result = check(cell, *plan.step, {round.model, round.cases, false});
    }
    const Verdict verdict = first_setback(result);
    if (verdict.outcome != Outcome::passed) marks.verdict = verdict;
    const bool may_earn_part = verdict.outcome == Outcome::poor_traffic && partial_credit_ > 0;
    if (verdict.outcome != Outcome::passed && !may_earn_part) return;
  }
  if (marks.verdict.outcome == Outcome::poor_traffic) {
    marks.score = std::round(100 * partial_credit_ * plan.step->marks) / 100;
    marks.note += fmt::format("A right answer without the step's idea earns {:g}% of its marks.\n",
                              100 * partial_credit_);
    return;
  }
  marks.score = plan.step->marks;
  if (plan.solution_milliseconds > 0) mark_speed(plan, cell, marks);
}

void Grader::mark_speed(const Plan& plan, const Cell& cell, StepMarks& marks) const {
  const Timing timing = time_in(cell, plan, plan.speed_case);
  const Outcome outcome = timing.verdict.outcome;
  if (outcome == Outcome::time_out || outcome == Outcome::skipped) {
    marks.note +=
        fmt::format("No speed marks on {}: {}\n", plan.speed_case.name, timing.verdict.summary);
  } else if (outcome != Outcome::passed) {
    marks.verdict = timing.verdict;
    marks.score = 0;
  } else {
    const double ratio = plan.solution_milliseconds / timing.milliseconds;
    const double score = speed_score(plan.step->speed_marks, ratio);
    marks.score += score;
    marks.note +=
        fmt::format("{} on {}: {:.4g} ms, {:.2f} times the solution's speed: {:g} of {}\n",
                    estimates_speed_ ? "Estimated speed" : "Speed", plan.speed_case.name,
                    timing.milliseconds, ratio, score, plan.step->speed_marks);
    if (ratio > suspicious_ratio) {
      marks.flags.push_back(
          fmt::format("{} reports {:.1f} times the solution's speed", marks.step, ratio));
    }
  }
}

Marks Grader::grade(const Submission& submission) const {
  Marks marks;
  SourceFiles files = submission.files;
  files.insert(templates_.begin(), templates_.end());

  for (const Plan& plan : plans_) {
    const LabStep& step = *plan.step;
    StepMarks& earned = marks.steps.emplace_back(StepMarks{step.name});
    earned.device = options_.backend.device;
    if (plan.rounds.empty()) {
      earned.verdict = {"", Outcome::skipped, "not marked here: " + plan.obstacle};
      continue;
    }
    earned.max_score = step.marks + (plan.solution_milliseconds > 0 ? step.speed_marks : 0);
    earned.is_speed_estimated = estimates_speed_ && plan.solution_milliseconds > 0;
    if (earned.max_score < step.marks + step.speed_marks) {
      earned.note = "Speed is not marked here, and is left out of the maximum.\n";
    }
    if (step.tool != Tool::none && !plan.rounds.front().is_inspected) {
      earned.note += "Only the results are checked here, and no faults or rules.\n";
    } else if (!step.requirements.empty() && !plan.rounds.front().is_counted(step)) {
      earned.note += "Memory traffic is not checked here: that needs the simulator.\n";
    }

    if (!submission.refusal.empty()) {
      earned.verdict = {"", Outcome::bad_input, submission.refusal};
    } else if (is_untouched(step, files)) {
      earned.verdict = {"", Outcome::unfinished,
                        submission.files.contains(step.file)
                            ? "not implemented yet: the template is untouched"
                            : step.file + " was not handed in"};
    } else {
      try {
        mark(plan, files, earned);
      } catch (const SandboxFailure&) {
        throw;
      } catch (const std::exception& error) {
        // The same went well for the solution, so this is the program's doing.
        earned.score = 0;
        earned.verdict = {"", Outcome::fault,
                          fmt::format("what it left cannot be judged: {}", error.what())};
        earned.flags.push_back(step.name + " left something that the judge cannot read");
      }
    }
    if (earned.verdict.is_failure()) require_room(sandbox_.shared_folder());
    earned.verdict.summary.resize(
        std::min<std::size_t>(earned.verdict.summary.size(), longest_summary));
    earned.verdict.details = excerpt(earned.verdict.details, most_detail_lines, 0);
  }
  return marks;
}

}  // namespace wb::cli
