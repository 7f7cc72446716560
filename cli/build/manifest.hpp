// The labs and the toolchain, as CMake found them (cmake/wbManifest.cmake).
#pragma once

#include <algorithm>
#include <filesystem>
#include <string>
#include <vector>

#include <wb/step_name.hpp>

#include "system/process.hpp"

namespace wb::cli {

namespace fs = std::filesystem;

// In the kit: the labs' names, a line each, in the order in which they are taught.
inline constexpr const char* lab_order_file = "lab_order.txt";

// Whether `path` is the folder, or below it.
bool lies_in(const fs::path& folder, const fs::path& path);

bool is_readable(const fs::path& path);

// Something that the build can make, or that came installed and so has no name.
struct Target {
  std::string name;
  fs::path path;

  bool exists() const { return !path.empty(); }
};

struct Requirement {
  std::string rule;  // on a run's counts, such as "global_atomics / blocks <= 2"
  std::string reason;
};

// What finds the faults of a step that is not CUDA, and counts for its rules.
enum class Tool { none, tracer, oclgrind };

struct LabStep {
  std::string name;
  std::string file;
  int marks = 0;
  int speed_marks = 0;
  std::string obstacle;  // why this build lacks it, if it does
  std::vector<Requirement> requirements;
  std::string speed_case;  // if empty, the first benchmark that is for it
  Words needs = {};
  std::string traffic_case = {};
  Tool tool = Tool::none;
  std::string architecture =
      {};  // such as 90a, if only those GPUs run it and the simulator does not

  bool has_need(const char* need) const { return std::ranges::count(needs, need) > 0; }
  bool is_cuda() const { return file.ends_with(".cu"); }
  // The grader leaves such a step out, unless a course gives it marks.
  bool is_for_practice() const {
    return (is_in_between(name) || !architecture.empty()) && marks + speed_marks == 0;
  }
};

struct Program {
  std::string edition;  // solution, template, right or wrong
  std::string backend;  // gpu, sim, cpu or traced
  std::string step;     // empty for the program with every step
  fs::path source;
  Words object_targets;
  Target executable;
  fs::path kernel = {};  // its .cl file, if it has one
};

struct LabEntry {
  std::string name;
  std::string title;
  fs::path folder;
  fs::path datasets_folder;
  std::string traffic_case;
  Target generator;
  std::vector<LabStep> steps;
  std::vector<Program> programs;
  fs::path marks_table = {};  // in Markdown, for its handout

  // An install has them for its owner alone.
  bool has_solutions() const { return is_readable(folder / "solution"); }

  // Null if there is none. `source` picks among a step's right or wrong answers.
  const Program* program(const std::string& edition, const std::string& backend,
                         const std::string& step, const fs::path& source = {}) const;

  // The template if that is asked for, or if there are no solutions.
  std::string edition(bool template_asked) const;
};

struct Toolchain {
  std::string cxx;
  std::string nvcc;
  Words cuda_architectures;
  std::string clang;          // which wb-simcc runs
  Words simulated_libraries;  // as targets, such as wb_sim_cublas
  Target library;
  Target generator_main;
  Target simulator;
  Target simcc;
  Target gpu_probe;
  std::string mpiexec = {};  // empty without MPI
  Target tracer = {};
  Target oclgrind_plugin = {};

  // It holds wb-simcc, the libraries, include/ and cards/.
  fs::path simulator_home() const { return simcc.path.parent_path(); }
};

// Something optional that CMake did not find.
struct Gap {
  std::string what;
  std::string dropped;
  std::string cure;
};

struct Manifest {
  fs::path build_folder;
  fs::path source_folder;
  fs::path module_folder;  // the kit's cmake/
  std::string cmake;
  std::string ctest;
  std::string cmake_version;
  std::string generator;
  std::string build_tool;
  Toolchain toolchain;
  std::vector<LabEntry> labs;
  std::vector<Gap> gaps = {};

  // All of them if no name is given. Throws InputError for a name that is no lab's.
  std::vector<const LabEntry*> select(const Words& names) const;
};

Manifest load_manifest(const fs::path& build_folder);

}  // namespace wb::cli
