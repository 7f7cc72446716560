// What the environment and the compiled objects ask of this run.
#pragma once

#include <string>

namespace wb::sim {

struct Settings {
  bool checks = true;           // WB_SIM_CHECKS, unless an object was built with --no-checks
  bool has_hooks = true;        // no object was built with --no-checks
  bool built_by_clang = false;  // whose optimiser treats vectors differently
  unsigned workers = 1;         // WB_SIM_WORKERS
  bool samples = true;          // WB_SIM_SAMPLE
  std::string profile;          // WB_SIM_PROFILE
  std::string seal_file;        // WB_SIM_SEAL
  std::string seal_key;         // what that file held, before the program could look
};

Settings& settings();

// State that programs may still use from their own static destructors.
template <class T>
T& immortal() {
  static T* const instance = new T;
  return *instance;
}

}  // namespace wb::sim
