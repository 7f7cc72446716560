#include "doctor/examination.hpp"

#include <algorithm>
#include <optional>

#include <fmt/format.h>
#include <wb/benchmark.hpp>
#include <wb/error.hpp>
#include <wb/site.hpp>

#include "build/backend.hpp"
#include "build/loose_files.hpp"
#include "check/inspection.hpp"
#include "system/terminal.hpp"

namespace wb::cli {
namespace {

constexpr Seconds patience(60);

// Nothing if the program is not installed.
std::optional<Ending> ask(const Words& words) {
  try {
    return capture({.words = words, .time_limit = patience});
  } catch (const Error&) {
    return std::nullopt;
  }
}

Finding tool(const std::string& topic, const Words& version_command, const std::string& cure = "") {
  const std::optional<Ending> answer = ask(version_command);
  if (!answer)
    return {topic, false, fmt::format("{} is not installed. {}", version_command[0], cure)};
  return {topic, answer->status == 0, line_with(answer->output + answer->errors)};
}

// Builds one of the programs in cmake/probes/ as `wb run` would, and runs it.
Ending probe(const Manifest& manifest, const char* name, const Backend& backend) {
  const LooseFiles files{{manifest.module_folder / "probes" / name}};
  try {
    return capture(
        {.words = {build_loose_files(manifest, files, backend)}, .time_limit = patience});
  } catch (const Error& error) {
    return {.status = exit_failed, .output = {}, .errors = error.what()};
  }
}

class Examiner {
 public:
  explicit Examiner(const Manifest& manifest) : manifest_(manifest) {}

  Examination examine() && {
    add(tool("compiler", {manifest_.toolchain.cxx, "--version"}));
    add(tool("CMake", {manifest_.cmake, "--version"}));
    processor();
    toolkit();
    driver();
    cuda();
    opencl();
    inspectors();
    other_tools();
    for (const Gap& gap : manifest_.gaps) {
      add({gap.what, false,
           fmt::format("This build found none, so it has no {}. To get it: {}; then run cmake {}",
                       gap.dropped, gap.cure, shell_text({shown(manifest_.build_folder)}))});
    }
    return std::move(result_);
  }

 private:
  void add(const Finding& finding) { result_.findings.push_back(finding); }

  void processor() {
    std::string text = fmt::format("{}, {} threads", host_device().name, core_count());
#ifdef __x86_64__
    const bool has_avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
    if (has_avx2) text += ", AVX2, FMA";
    if (__builtin_cpu_supports("avx512f")) text += ", AVX-512";
    if (!has_avx2) result_.needs["avx"].obstacle = "this processor lacks AVX2 with FMA";
#endif
    add({"CPU", true, text});
  }

  void toolkit() {
    const Toolchain& tools = manifest_.toolchain;
    if (tools.nvcc.empty()) return;  // that is one of the build's gaps
    const std::optional<Ending> answer = ask({tools.nvcc, "--version"});
    if (!answer) {
      return add({"toolkit", false,
                  fmt::format("{} is gone. Load its module, or delete {} to look for another.",
                              tools.nvcc, shown(manifest_.build_folder))});
    }
    std::string text = line_with(answer->output, "release") + "; builds for architecture";
    for (const std::string& architecture : tools.cuda_architectures) text += ' ' + architecture;
    add({"toolkit", true, text});
  }

  void driver() {
    const auto query = [](const std::string& fields) {
      return Words{"nvidia-smi", "--query-gpu=" + fields, "--format=csv,noheader"};
    };
    add(tool("driver", query("driver_version"), "It comes with NVIDIA's driver."));
    if (!result_.findings.back().is_ok) return;
    const Ending gpus = ask(query("name,memory.total,compute_cap")).value_or(Ending());
    for (const std::string& gpu : split(gpus.output, '\n')) add({"GPU", gpus.status == 0, gpu});
  }

  void cuda() {
    const Backend gpu = choose_backend(manifest_.toolchain, "gpu");
    const Backend simulator = choose_backend(manifest_.toolchain, "sim");
    result_.cuda_backend = gpu.obstacle.empty() ? gpu : simulator;
    if (gpu.obstacle.empty()) {
      const Ending kernel = probe(manifest_, "kernel.cu", gpu);
      const bool runs = kernel.status == 0;
      add({"CUDA", runs, runs ? "a test kernel ran on " + gpu.device : kernel.errors});
      result_.cuda = {"the GPU", runs ? "" : "the GPU refuses this build's kernels"};
    } else {
      add({"CUDA", false, "Not on a GPU, because " + gpu.obstacle});
      result_.cuda = {"the simulator",
                      simulator.obstacle.empty() ? "" : "there is neither a GPU nor the simulator"};
    }
    if (!simulator.obstacle.empty()) return;
    add({"simulator", true, "runs CUDA on the CPU, with checks"});
    add(tool("clang", {manifest_.toolchain.clang, "--version"},
             "The simulator needs it: apt install clang-19"));
  }

  void opencl() {
    const auto is_opencl = [](const Gap& gap) { return gap.what == "opencl"; };
    if (std::ranges::any_of(manifest_.gaps, is_opencl)) return;
    const Ending search = probe(manifest_, "opencl_devices.cpp", {});
    const Words devices = search.status == 0 ? split(search.output, '\n') : Words();
    for (const std::string& device : devices) add({"OpenCL", true, device});
    result_.needs["opencl"] = {"OpenCL", devices.empty() ? "OpenCL has no device" : ""};
    if (!devices.empty()) return;
    add({"OpenCL", false,
         search.output == "-1001"
             ? "Error -1001: " + why_no_opencl_platform()
             : fmt::format(
                   "It finds no device. {}{} To run on the CPU: apt install pocl-opencl-icd",
                   search.output, search.errors)});
  }

  void inspectors() {
    const auto examine_tool = [&](Tool kind, const char* name, const std::string& purpose) {
      LabStep step;
      step.tool = kind;
      const std::string obstacle = inspection_obstacle(manifest_, step);
      add({name, obstacle.empty(),
           obstacle.empty() ? "checks " + purpose
                            : fmt::format("Nothing checks {}; {}", purpose, obstacle)});
    };
    examine_tool(Tool::tracer, "tracer", "OpenMP steps for races, and CPU steps by their rules");
    examine_tool(Tool::oclgrind, "Oclgrind", "OpenCL steps for faults, and by their rules");
  }

  void other_tools() {
    add(tool("MPI", {"mpiexec", "--version"},
             "To run on several ranks: apt install openmpi-bin, or load your cluster's MPI."));
    add(tool("pandoc", {"pandoc", "--version"}, "For handouts: apt install pandoc"));
    add(tool("gnuplot", {"gnuplot", "--version"}, "For wb report: apt install gnuplot-nox"));
    add(tool("LaTeX", {"pdflatex", "--version"},
             "For PDF handouts and reports, docs/handouts.md names the packages."));
    add(tool("bubblewrap", {"bwrap", "--version"}, "For wb grade: apt install bubblewrap"));
  }

  const Manifest& manifest_;
  Examination result_;
};

}  // namespace

Venue Examination::venue_of(const LabStep& step) const {
  if (!step.obstacle.empty()) return {"", step.obstacle};
  if (step.is_cuda())
    return cuda.obstacle.empty() ? Venue{cuda.place, cuda_backend.obstacle_to(step)} : cuda;
  for (const std::string& need : step.needs) {
    if (needs.contains(need)) return needs.at(need);
  }
  return {"the CPU"};
}

Examination examine(const Manifest& manifest) {
  return Examiner(manifest).examine();
}

}  // namespace wb::cli
