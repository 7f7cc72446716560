// A copy of all that one lab's steps are built from, less every answer.
#pragma once

#include <map>
#include <set>
#include <vector>

#include "build/program_project.hpp"
#include "check/judge.hpp"
#include "grading/sandbox.hpp"
#include "grading/submission.hpp"

namespace wb::cli {

// The targets that a CleanKit for these programs of the solution is copied from.
void build_ingredients(const Manifest& manifest, const LabEntry& lab,
                       const std::vector<const Program*>& models);

class CleanKit {
 public:
  // Fills the sandbox's shared folder, and shows it the toolchain.
  CleanKit(const Manifest& manifest, const LabEntry& lab, const std::vector<const Program*>& models,
           Sandbox& sandbox);

  // Gives the cell the lab's headers, and these files as its template folder.
  void furnish(const Cell& cell, const SourceFiles& files) const;

  // Builds the cell's version of the solution's program `model`, as `program`.
  Verdict build(const Cell& cell, const Program& model, const fs::path& program) const;

  // For the OpenCL steps, as a cell sees them.
  const fs::path& oclgrind_plugin() const { return oclgrind_plugin_; }
  fs::path kernel_in(const Cell& cell, const LabStep& step) const;

 private:
  fs::path bring_in(const fs::path& path);
  fs::path copy_in(const fs::path& path);
  ProgramPlan plan_for(const Program& model);
  void precompile_prelude(const ProgramPlan& plan);

  const Manifest& manifest_;
  const LabEntry& lab_;
  Sandbox& sandbox_;
  fs::path lab_in_cell_;
  fs::path oclgrind_plugin_;
  std::set<fs::path> copied_;
  std::map<const Program*, ProgramPlan> plans_;
};

}  // namespace wb::cli
