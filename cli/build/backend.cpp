#include "build/backend.hpp"

#include <algorithm>
#include <cstdlib>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <wb/error.hpp>

namespace wb::cli {
namespace {

// An architecture is such as 75, 86-real or 90a. Its machine code runs on later GPUs of the same
// generation, and its PTX on all later ones, unless a letter binds it to one GPU or family.
bool runs_on(const std::string& architecture, int capability) {
  std::size_t digits = 0;
  if (std::isdigit(architecture.front()) == 0) return true;  // nvcc chooses: native, all
  const int number = std::stoi(architecture, &digits);
  if (architecture[digits] == 'a') return number == capability;
  const bool is_portable = architecture[digits] != 'f' && !architecture.ends_with("-real");
  return number <= capability && (number / 10 == capability / 10 || is_portable);
}

std::string why_no_kernel_runs(const Toolchain& toolchain, const std::string& gpu, int capability) {
  const Words& built_for = toolchain.cuda_architectures;
  const auto runs = [&](const std::string& each) { return runs_on(each, capability); };
  if (built_for.empty() || std::ranges::any_of(built_for, runs)) return {};
  const std::string card =
      fmt::format("the {} has compute capability {}.{}", gpu, capability / 10, capability % 10);
  const Words known = split(capture({{toolchain.nvcc, "--list-gpu-code"}}).output, '\n');
  if (std::ranges::count(known, fmt::format("sm_{}", capability)) == 0) {
    return card +
           ", for which this toolkit cannot compile. To use it, install a toolkit that can "
           "(CUDA 12 has the cards from 5.0) and delete build/";
  }
  return fmt::format(
      "{}, and this build is for {}. To use it: cmake build -DCMAKE_CUDA_ARCHITECTURES={}", card,
      fmt::join(built_for, ", "), capability);
}

Backend gpu(const Toolchain& toolchain) {
  if (!toolchain.gpu_probe.exists()) {
    return {"gpu", "GPU", "this build has no nvcc; install the CUDA toolkit, 12 or later"};
  }
  constexpr Seconds longest_driver_start(60);
  const Ending probe =
      capture({.words = {toolchain.gpu_probe.path}, .time_limit = longest_driver_start});
  const Words lines = split(probe.output, '\n');
  if (lines.empty()) return {"gpu", "GPU", "the NVIDIA driver does not answer"};
  if (probe.status != 0) return {"gpu", "GPU", lines[0]};
  const int capability = std::stoi(lines.at(1));
  const std::string obstacle = why_no_kernel_runs(toolchain, lines[0], capability);
  return {"gpu", lines[0], obstacle, "", lines.at(2), capability};
}

Backend simulator(const Toolchain& toolchain, const std::string& card) {
  Backend backend{"sim", "simulator", ""};
  if (!toolchain.simcc.exists()) {
    backend.obstacle = "this build has no simulator; it needs Linux, clang-19 and llvm-19-dev";
    return backend;
  }
  backend.card = choose_card(toolchain, card);
  if (!card.empty()) setenv("WB_SIM_GPU", backend.card.file.c_str(), 1);
  return backend;
}

}  // namespace

std::string Backend::headline() const {
  if (!obstacle.empty()) return fmt::format("CUDA cannot run: {}", obstacle);
  if (is_gpu()) return fmt::format("CUDA runs on the GPU: {}", device);
  return "CUDA runs on the simulator, on this machine's CPU" +
         (card.choice.empty() ? "" : ", as the GPU " + card.name) +
         (why_no_gpu.empty() ? "" : ", because " + why_no_gpu);
}

std::string Backend::obstacle_to(const LabStep& step) const {
  if (!step.obstacle.empty() || !step.is_cuda()) return step.obstacle;
  if (!obstacle.empty() || step.architecture.empty()) return obstacle;
  if (is_gpu() && runs_on(step.architecture + "-real", capability)) return {};
  return fmt::format("it needs a GPU of the architecture {}, whose instructions the {} lacks",
                     step.architecture, device);
}

Words Backend::flags() const {
  return card.choice.empty() ? Words{"--on", name} : Words{"--gpu", card.choice};
}

void declare_card_option(Arguments& arguments, std::string& card) {
  arguments.option("--gpu", card,
                   "simulate this GPU: h100, the default, t4, rtx4060 or a card's file");
}

void declare_backend_option(Arguments& arguments, std::string& asked) {
  arguments.choice("--on", asked, {"gpu", "sim"},
                   "where CUDA runs; by default the GPU if one answers, else the simulator");
}

Backend choose_backend(const Toolchain& toolchain, const std::string& asked,
                       const std::string& card) {
  if (asked == "gpu" && !card.empty()) {
    throw InputError("--gpu names a simulated GPU. CUDA_VISIBLE_DEVICES picks among real ones");
  }
  if (asked == "sim" || !card.empty()) return simulator(toolchain, card);
  Backend first_choice = gpu(toolchain);
  if (asked == "gpu" || first_choice.obstacle.empty()) return first_choice;
  Backend second_choice = simulator(toolchain, card);
  if (toolchain.gpu_probe.exists()) second_choice.why_no_gpu = first_choice.obstacle;
  if (!second_choice.obstacle.empty()) {
    second_choice.obstacle =
        fmt::format("{}; and {}", second_choice.obstacle, first_choice.obstacle);
  }
  return second_choice;
}

const Program* pick_program(const LabEntry& lab, const Backend& backend, bool needs_cuda,
                            const std::string& edition, const std::string& step,
                            const fs::path& source) {
  if (needs_cuda && !backend.obstacle.empty()) return nullptr;
  // The simulator never stands in for a GPU that was asked for.
  for (const std::string& name :
       Words{backend.name, "cpu", "gpu", backend.is_gpu() && step.empty() ? "" : "sim"}) {
    const Program* program = lab.program(edition, name, step, source);
    if (program != nullptr || needs_cuda) return program;
  }
  return nullptr;
}

}  // namespace wb::cli
