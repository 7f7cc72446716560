#include "settings.hpp"

#include <sched.h>

#include <charconv>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string_view>

#include "wb_sim/entry_points.h"

namespace wb::sim {
namespace {

constexpr unsigned most_workers = 256;

unsigned number_from_environment(const char* name, unsigned least, unsigned most, unsigned unset) {
  const char* value = std::getenv(name);
  if (value == nullptr || *value == '\0') return unset;
  const std::string_view text = value;
  unsigned number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  if (error != std::errc() || end != text.end() || number < least || number > most) {
    std::fprintf(stderr, "%s must be a number from %u to %u, not '%s'\n", name, least, most, value);
    std::_Exit(2);
  }
  return number;
}

struct EnvironmentSettings : Settings {
  EnvironmentSettings() {
    cpu_set_t cores;
    const int available = sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
    workers = number_from_environment("WB_SIM_WORKERS", 1, most_workers, available);
    checks = number_from_environment("WB_SIM_CHECKS", 0, 1, 1) == 1;
    samples = number_from_environment("WB_SIM_SAMPLE", 0, 1, 1) == 1;
    const char* path = std::getenv("WB_SIM_PROFILE");
    if (path != nullptr && *path != '\0') profile = std::filesystem::absolute(path);
    if (const char* seal = std::getenv("WB_SIM_SEAL"); seal != nullptr) {
      seal_file = seal;
      std::ifstream(seal_file) >> seal_key;
      std::remove(seal);
    }
  }
};

}  // namespace

Settings& settings() {
  return immortal<EnvironmentSettings>();
}

// Writes that no hook sees would make the other objects' checks lie.
void declare_translation_unit(bool checked, bool by_clang) {
  settings().built_by_clang |= by_clang;
  if (!checked) settings().checks = settings().has_hooks = false;
}

}  // namespace wb::sim
