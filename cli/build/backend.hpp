// Where CUDA runs: the GPU if one answers, else the simulator.
#pragma once

#include <string>

#include <wb/arguments.hpp>

#include "build/card.hpp"
#include "build/manifest.hpp"

namespace wb::cli {

struct Backend {
  std::string name;             // gpu or sim
  std::string device;           // for people
  std::string obstacle;         // why CUDA cannot run there after all
  std::string why_no_gpu = {};  // where the simulator stands in, although there is a toolkit
  std::string uuid = {};        // of the GPU
  int capability = 0;           // of the GPU: 86 for 8.6
  Card card = {};               // the simulator's

  bool is_gpu() const { return name == "gpu"; }
  std::string headline() const;
  std::string obstacle_to(const LabStep& step) const;  // empty if it may be tried
  Words flags() const;                                 // that choose it again
};

void declare_backend_option(Arguments& arguments, std::string& asked);
void declare_card_option(Arguments& arguments, std::string& card);

// `asked` is gpu, sim or empty. A `card` asks for the simulator, and holds for every program that
// this process starts afterwards.
Backend choose_backend(const Toolchain& toolchain, const std::string& asked,
                       const std::string& card = {});

// The lab's program for this backend. What needs no CUDA may come from any backend.
const Program* pick_program(const LabEntry& lab, const Backend& backend, bool needs_cuda,
                            const std::string& edition, const std::string& step,
                            const fs::path& source = {});

}  // namespace wb::cli
