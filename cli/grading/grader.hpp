// Marks submissions. The solution goes through the same sandbox first, and what it can do on this
// machine decides the maximum: nothing that a student's program says has a part in that.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "check/checker.hpp"
#include "grading/clean_kit.hpp"
#include "grading/marks.hpp"
#include "grading/speed.hpp"

namespace wb::cli {

struct GradeOptions {
  CheckOptions check;
  SandboxOptions sandbox;
  std::vector<fs::path> hidden_folders;  // besides the kit and its build
  std::vector<fs::path> witnesses;       // files in them
  double partial_credit = 0;
  bool without_rules = false;
  bool estimates_speed = false;
  Card card;  // the simulator's, which also checks beside a GPU
};

// Throws InputError if this build could not mark the wanted steps fairly.
void require_gradable(const Manifest& manifest, const LabEntry& lab, const GradeOptions& options);

// The solution's programs that stand for the wanted steps.
std::vector<const Program*> models_for(const LabEntry& lab, const CheckOptions& options);

class Grader {
 public:
  // The models must have been built. Throws if the solution itself does not earn full marks.
  Grader(const Manifest& manifest, const LabEntry& lab, const GradeOptions& options);

  std::string headline() const;

  // Any number of threads may call this.
  Marks grade(const Submission& submission) const;

  // Copies the files of the verdict's case, if it has one.
  bool copy_case(const Verdict& verdict, const fs::path& folder) const;

 private:
  // A step is checked on the simulator, which finds faults and counts, and then on any GPU.
  struct Round {
    const Program* model;
    std::vector<StoredCase> cases;
    bool is_inspected;  // by the tracer or Oclgrind

    bool is_counted(const LabStep& step) const {
      return step.is_cuda() ? model->backend == "sim" : is_inspected;
    }
  };
  struct Plan {
    const LabStep* step;
    std::vector<Round> rounds = {};
    std::string obstacle = {};  // why the step is not marked, if it has no round
    BenchmarkCase speed_case = {};
    double solution_milliseconds = 0;  // 0 if speed is not marked
  };

  std::vector<StoredCase> make_cases() const;
  void calibrate(Plan& plan, const SourceFiles& solution) const;
  Timing time_in(const Cell& cell, const Plan& plan, const BenchmarkCase& entry) const;
  void calibrate_speed(Plan& plan, const Cell& cell) const;
  StepResult check(const Cell& cell, const LabStep& step, const Round& round) const;
  bool is_untouched(const LabStep& step, const SourceFiles& files) const;
  void mark(const Plan& plan, const SourceFiles& files, StepMarks& marks) const;
  void mark_speed(const Plan& plan, const Cell& cell, StepMarks& marks) const;

  const Manifest& manifest_;
  const LabEntry& lab_;
  const CheckOptions& options_;
  double partial_credit_;
  bool estimates_speed_;
  SourceFiles templates_;
  Sandbox sandbox_;
  CleanKit kit_;
  std::vector<StoredCase> cases_;
  std::vector<Plan> plans_;
};

}  // namespace wb::cli
