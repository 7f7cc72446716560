// What the environment and the compiled objects ask of this run.
#pragma once

#include <cstdint>
#include <string>

namespace wb::sim {

// The order in which a launch's blocks run.
struct Schedule {
  enum { forward, reverse, shuffled } kind = forward;
  std::uint32_t seed = 0;
};

constexpr unsigned most_devices = 16;

struct Settings {
  bool checks = true;         // WB_SIM_CHECKS, unless an object was built with --no-checks
  unsigned workers = 1;       // WB_SIM_WORKERS
  bool samples = true;        // WB_SIM_SAMPLE
  bool estimates = true;      // WB_SIM_ESTIMATE
  bool skips_repeats = true;  // WB_SIM_SKIP_REPEATS
  unsigned devices = 1;       // WB_SIM_DEVICES
  Schedule schedule;          // WB_SIM_ORDER
  std::string gpu;            // WB_SIM_GPU
  unsigned shrinks_by = 1;    // WB_SIM_SHRINK
  std::string profile;        // WB_SIM_PROFILE
  std::string picture;        // WB_SIM_PICTURE
  std::string seal_file;      // WB_SIM_SEAL
  std::string seal_key;       // what that file held, before the program could look
};

Settings& settings();

// State that programs may still use from their own static destructors.
template <class T>
T& immortal() {
  static T* const instance = new T;
  return *instance;
}

}  // namespace wb::sim
