// The check of one step's program.
#pragma once

#include <span>
#include <vector>

#include "check/inspection.hpp"
#include "check/step_result.hpp"
#include "system/scratch_folder.hpp"

namespace wb::cli {

// A program that the grader has built, and that only `run` may start. It writes into its own
// folder.
struct ConfinedProgram {
  fs::path path;
  bool is_counted;  // its step has requirements, and there is a tool to count for them
  std::function<Ending(const Command&)> run;
  std::optional<Command> inspection = {};  // runs the step under the tracer or Oclgrind
};

class StepChecker {
 public:
  // `source` picks among the step's right or wrong answers.
  StepChecker(const Manifest& manifest, const LabEntry& lab, const LabStep& step,
              const CheckOptions& options, const fs::path& source);

  // This check ends at the first case that fails.
  StepChecker(const Manifest& manifest, const LabEntry& lab, const LabStep& step,
              const CheckOptions& options, ConfinedProgram program);

  Words targets() const;
  void reject_build(const std::string& diagnostics);

  // Starting CUDA takes longer than any case, so on a GPU one process first tries them all.
  // This may run beside other steps'.
  void start(const std::vector<StoredCase>& cases);
  StepResult finish();

 private:
  bool on_gpu() const { return result_.step->is_cuda() && options_.backend.is_gpu(); }
  Seconds time_limit() const { return Seconds(options_.time_limit_seconds); }
  const fs::path& executable() const {
    return confined_ ? confined_->path : program_->executable.path;
  }
  fs::path output_folder() const {
    return confined_ ? confined_->path.parent_path() : scratch_->path();
  }
  Ending run(Command command) const;
  fs::path output_of(const StoredCase& stored) const;
  Words flags_for(const StoredCase& stored) const;
  Words command_for(std::span<const StoredCase> cases) const;
  std::string repeat_command(const StoredCase& stored, const Words& run_flags) const;
  Verdict judge_run(const StoredCase& stored, const Ending& ending) const;
  Verdict with_output_judged(const StoredCase& stored, Verdict verdict) const;
  std::vector<Verdict> run_in_one_process(std::span<const StoredCase> cases);
  void run_cases_alone();
  void try_other_orders();
  void run_sanitizers();
  Ending run_counted(const StoredCase& stored, Verdict& verdict);
  std::string repeat_counted(const StoredCase& stored) const;
  std::optional<Verdict> inspect();
  void count_traffic();

  const Manifest& manifest_;
  const CheckOptions& options_;
  StepResult result_;
  std::optional<ConfinedProgram> confined_;
  const Program* program_ = nullptr;
  const Program* counted_program_ = nullptr;
  std::optional<Inspection> inspection_;
  std::optional<Profile> profile_;  // of the traffic case, once it has been counted
  std::optional<ScratchFolder> scratch_;
  std::vector<StoredCase> cases_;
  std::optional<StoredCase> traffic_case_;
  std::optional<Verdict> failure_in_one_process_;
};

}  // namespace wb::cli
