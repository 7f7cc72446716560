// Turns preprocessed CUDA into C++ that calls the simulator (include/wb_sim/rewritten.h).
#pragma once

#include <string>
#include <vector>

namespace wb::simcc {

struct Rewritten {
  std::string text;
  // "file:line: error: ..." for each use of something that the simulator does not support.
  std::vector<std::string> refusals;
  // Threads talk through volatile or C++ atomics, which only instrumented code can schedule.
  bool needs_hooks = false;
};

Rewritten rewrite(std::string preprocessed);

}  // namespace wb::simcc
