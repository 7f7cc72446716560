#include "grading/clean_kit.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>
#include <wb/arguments.hpp>
#include <wb/files.hpp>

#include "build/builder.hpp"
#include "build/code_model.hpp"
#include "check/inspection.hpp"
#include "system/janitor.hpp"

namespace wb::cli {
namespace {

constexpr Seconds longest_compilation(120);

void copy_headers(const fs::path& from, const fs::path& to) {
  static const std::set<fs::path> extensions{"",     ".h",   ".hh",  ".hpp",
                                             ".cuh", ".inl", ".inc", ".cl"};
  static const std::set<fs::path> left_out{"solution", "wrong",      "right",    "template",
                                           "tests",    "instructor", "benchmark"};
  fs::create_directories(to);
  for (const fs::directory_entry& entry : fs::directory_iterator(from)) {
    const fs::path name = entry.path().filename();
    if (name.string().starts_with('.') || left_out.contains(name) || name.stem() == "answers" ||
        fs::exists(entry.path() / "CMakeCache.txt")) {
      continue;
    }
    if (entry.is_directory()) {
      copy_headers(entry, to / name);
    } else if (extensions.contains(name.extension())) {
      fs::copy_file(entry, to / name, fs::copy_options::skip_existing);
    }
  }
}

// The folder that a program's bin/ lies in.
void show_prefix(Sandbox& sandbox, const fs::path& program) {
  for (const fs::path& path : {program, fs::canonical(program)}) {
    sandbox.show(path.parent_path().parent_path());
  }
}

bool uses_oclgrind(const Manifest& manifest, const LabEntry& lab) {
  return std::ranges::any_of(lab.steps, [&](const LabStep& step) {
    return step.tool == Tool::oclgrind && inspection_obstacle(manifest, step).empty();
  });
}

}  // namespace

void build_ingredients(const Manifest& manifest, const LabEntry& lab,
                       const std::vector<const Program*>& models) {
  if (!lab.generator.exists()) {
    throw InputError("grading needs the generators. Configure with -DBUILD_DATASET_GENERATOR=ON");
  }
  Words targets{lab.generator.name};
  for (const Program* model : models) targets.push_back(model->executable.name);
  const std::string& plugin = manifest.toolchain.oclgrind_plugin.name;
  if (uses_oclgrind(manifest, lab) && !plugin.empty()) targets.push_back(plugin);
  request_code_model(manifest);
  build_or_throw(manifest, targets);
}

CleanKit::CleanKit(const Manifest& manifest, const LabEntry& lab,
                   const std::vector<const Program*>& models, Sandbox& sandbox)
    : manifest_(manifest),
      lab_(lab),
      sandbox_(sandbox),
      lab_in_cell_(fs::path("labs") / lab.folder.filename()) {
  if (lies_in(manifest.source_folder, lab.folder)) {
    lab_in_cell_ = lab.folder.lexically_relative(manifest.source_folder);
  }
  for (const std::string& tool : {manifest.cmake, manifest.build_tool, manifest.toolchain.cxx}) {
    show_prefix(sandbox, tool);
  }
  if (!manifest.toolchain.nvcc.empty()) show_prefix(sandbox, manifest.toolchain.nvcc);
  if (manifest.toolchain.simcc.exists()) show_prefix(sandbox, manifest.toolchain.clang);
  // The compilers look these up for themselves.
  const char* search_path = std::getenv("PATH");
  for (const char* tool : {"gcc", "as", "ld", "addr2line"}) {
    const Words folders = split(search_path != nullptr ? search_path : "", ':');
    const auto found = std::ranges::find_if(folders, [&](const fs::path& folder) {
      std::error_code closed;
      return folder.is_absolute() && fs::exists(folder / tool, closed);
    });
    if (found != folders.end()) show_prefix(sandbox, fs::path(*found) / tool);
  }
  if (uses_oclgrind(manifest, lab)) {
    show_prefix(sandbox, find_oclgrind());
    oclgrind_plugin_ = copy_in(manifest.toolchain.oclgrind_plugin.path);
  }
  for (const Program* model : models) plans_[model] = plan_for(*model);
  const auto simulated = std::ranges::find_if(
      models, [&](const Program* model) { return plans_.at(model).backend == "sim"; });
  if (simulated != models.end()) precompile_prelude(plans_.at(*simulated));
}

// The copy of wb-simcc would keep it for itself, but in a cell it cannot write there. Without it,
// compiling only takes longer.
void CleanKit::precompile_prelude(const ProgramPlan& plan) {
  const fs::path simcc = copy_in(manifest_.toolchain.simcc.path);
  fs::create_directory(simcc.parent_path() / "preludes");
  const fs::path source = sandbox_.private_folder() / "empty.cu";
  write_file(source, "");
  capture({Words{simcc, "-rdc=true"} + plan.options +
           Words{"-c", source, "-o", fs::path(source).replace_extension(".o")}});
}

fs::path CleanKit::kernel_in(const Cell& cell, const LabStep& step) const {
  return cell.path() / lab_in_cell_ / "template" / fs::path(step.file).replace_extension(".cl");
}

// The copy's path ends in the original's, by which the simulator tells its own headers' lines.
fs::path CleanKit::copy_in(const fs::path& path) {
  fs::path copy = sandbox_.shared_folder() / path.relative_path();
  if (!copied_.insert(path).second) return copy;
  if (fs::is_directory(path)) {
    copy_headers(path, copy);
  } else if (fs::exists(path)) {
    fs::create_directories(copy.parent_path());
    fs::copy_file(path, copy, fs::copy_options::skip_existing);
  }
  return copy;
}

// What is the kit's is copied, and what is the machine's is shown where it is, if it can be.
fs::path CleanKit::bring_in(const fs::path& path) {
  if (copied_.contains(path) || lies_in(manifest_.source_folder, path) ||
      lies_in(manifest_.build_folder, path) || !Sandbox::can_show(path)) {
    return copy_in(path);
  }
  sandbox_.show(fs::is_directory(path) ? path : path.parent_path());
  return path;
}

// Its source and the lab's folder stay relative, since each cell has its own.
ProgramPlan CleanKit::plan_for(const Program& model) {
  ProgramPlan plan = plan_like(manifest_, model);
  plan.sources = {lab_in_cell_ / "template" /
                  model.source.lexically_relative(lab_.folder / "solution")};
  plan.copy_root = sandbox_.shared_folder();
  for (const fs::path& path : kit_files_for(manifest_, plan)) copy_in(path);
  for (Words* paths : {&plan.include_folders, &plan.system_include_folders, &plan.prebuilt_objects,
                       &plan.link_words}) {
    for (std::string& path : *paths) {
      if (path.starts_with("-L/")) sandbox_.show(path.substr(2));
      if (path.starts_with('/')) path = path == lab_.folder ? lab_in_cell_ : bring_in(path);
    }
  }
  return plan;
}

void CleanKit::furnish(const Cell& cell, const SourceFiles& files) const {
  const fs::path lab_folder = cell.path() / lab_in_cell_;
  copy_headers(lab_.folder, lab_folder);
  write_sources(lab_folder / "template", files);
}

Verdict CleanKit::build(const Cell& cell, const Program& model, const fs::path& program) const {
  ProgramPlan plan = plans_.at(&model);
  plan.sources = {cell.path() / plan.sources.front()};
  for (std::string& folder : plan.include_folders) folder = cell.path() / folder;
  const fs::path folder = fs::path(program).concat("_project");
  remove_tree(folder);  // an earlier program of this cell may have put one there
  const Build built = ProgramProject(manifest_, plan, folder).build([&](Command command) {
    // The build tool passes the compiler's errors on as output, where the cell shortens no paths.
    command.words = Words{"sh", "-c", R"(exec "$@" >&2)", "sh"} + command.words;
    command.time_limit = longest_compilation;
    return cell.run(command);
  });
  if (!built.succeeded) {
    return {"", Outcome::compile_error,
            built.timed_out ? "compiling it takes too long" : "it does not compile",
            built.diagnostics};
  }
  remove_tree(program);
  fs::rename(ProgramProject::program_in(folder), program);
  remove_tree(folder);
  return {};
}

}  // namespace wb::cli
