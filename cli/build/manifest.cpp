#include "build/manifest.hpp"

#include <unistd.h>

#include <algorithm>

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <wb/arguments.hpp>
#include <wb/error.hpp>
#include <wb/files.hpp>

namespace wb::cli {
namespace {

using nlohmann::json;

std::string text(const json& object, const char* key) {
  return object.at(key);
}

Words cmake_list(const json& object, const char* key) {
  return split(text(object, key), ';');
}

Target target(const json& object, const char* key) {
  return {text(object.at(key), "target"), text(object.at(key), "path")};
}

Tool tool_named(const std::string& name) {
  return name == "tracer" ? Tool::tracer : name == "oclgrind" ? Tool::oclgrind : Tool::none;
}

LabEntry read_lab(const json& lab) {
  LabEntry entry{text(lab, "name"),
                 text(lab, "title"),
                 text(lab, "folder"),
                 text(lab, "datasets_folder"),
                 text(lab, "traffic_case"),
                 target(lab, "generator"),
                 {},
                 {},
                 text(lab, "marks_table")};
  for (const json& step : lab.at("steps")) {
    std::vector<Requirement> requirements;
    for (const json& requirement : step.at("requirements")) {
      requirements.push_back({text(requirement, "rule"), text(requirement, "reason")});
    }
    entry.steps.push_back(
        {text(step, "name"), text(step, "file"), step.at("marks"), step.at("speed_marks"),
         text(step, "obstacle"), requirements, text(step, "speed_case"), cmake_list(step, "needs"),
         text(step, "traffic_case"), tool_named(text(step, "tool")), text(step, "architecture")});
  }
  for (const json& program : lab.at("programs")) {
    entry.programs.push_back({text(program, "edition"), text(program, "backend"),
                              text(program, "step"), text(program, "source"),
                              cmake_list(program, "objects"), target(program, "executable"),
                              text(program, "kernel")});
  }
  return entry;
}

Words teaching_order(const fs::path& kit) {
  if (!fs::exists(kit / lab_order_file)) return {};
  std::string text = read_file(kit / lab_order_file);
  std::ranges::replace(text, '\r', '\n');
  Words names = split(text, '\n');
  for (std::string& name : names) {
    std::erase_if(name, [](unsigned char letter) { return std::isgraph(letter) == 0; });
  }
  return names;
}

}  // namespace

bool lies_in(const fs::path& folder, const fs::path& path) {
  return std::ranges::mismatch(folder, path).in1 == folder.end();
}

bool is_readable(const fs::path& path) {
  return access(path.c_str(), R_OK) == 0;
}

const Program* LabEntry::program(const std::string& edition, const std::string& backend,
                                 const std::string& step, const fs::path& source) const {
  const auto found = std::ranges::find_if(programs, [&](const Program& program) {
    return program.edition == edition && program.backend == backend && program.step == step &&
           (source.empty() || program.source == source);
  });
  return found == programs.end() ? nullptr : &*found;
}

std::string LabEntry::edition(bool template_asked) const {
  const auto built = [&](const char* edition) {
    return std::ranges::count(programs, edition, &Program::edition) > 0;
  };
  if (template_asked && built("solution") && !built("template")) {
    throw InputError("this build has no templates. Configure it with -DBUILD_TEMPLATE=ON");
  }
  return template_asked || !built("solution") ? "template" : "solution";
}

std::vector<const LabEntry*> Manifest::select(const Words& names) const {
  std::vector<const LabEntry*> selected;
  std::string known;
  for (const LabEntry& lab : labs) {
    if (names.empty()) selected.push_back(&lab);
    known += " " + lab.name;
  }
  for (const std::string& name : names) {
    // A shell completes a lab's name to its folder.
    const auto found = std::ranges::find_if(labs, [&](const LabEntry& lab) {
      std::error_code no_such_folder;
      return lab.name == name || fs::equivalent(name, lab.folder, no_such_folder);
    });
    if (found == labs.end()) {
      throw InputError(fmt::format("there is no lab '{}'. The labs are:{}", name, known));
    }
    if (std::ranges::count(selected, &*found) == 0) selected.push_back(&*found);
  }
  return selected;
}

Manifest load_manifest(const fs::path& build_folder) {
  const json root = json::parse(read_file(build_folder / "manifest.json"));
  const json& tools = root.at("toolchain");
  Manifest manifest{
      fs::absolute(build_folder),
      text(root, "source_folder"),
      text(root, "module_folder"),
      text(root, "cmake"),
      text(root, "ctest"),
      text(root, "cmake_version"),
      text(root, "generator"),
      text(root, "build_tool"),
      {text(tools, "cxx"), text(tools, "nvcc"), cmake_list(tools, "cuda_architectures"),
       text(tools, "clang"), cmake_list(tools, "simulated_libraries"), target(tools, "library"),
       target(tools, "generator_main"), target(tools, "simulator"), target(tools, "simcc"),
       target(tools, "gpu_probe"), text(tools, "mpiexec"), target(tools, "tracer"),
       target(tools, "oclgrind_plugin")},
      {}};
  for (const json& lab : root.at("labs")) manifest.labs.push_back(read_lab(lab));
  const Words order = teaching_order(manifest.source_folder);
  std::ranges::stable_sort(manifest.labs, {},
                           [&](const LabEntry& lab) { return std::ranges::find(order, lab.name); });
  for (const json& gap : root.at("gaps")) {
    manifest.gaps.push_back({text(gap, "what"), text(gap, "dropped"), text(gap, "cure")});
  }
  return manifest;
}

}  // namespace wb::cli
