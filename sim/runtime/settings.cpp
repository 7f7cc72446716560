#include "settings.hpp"

#include <sched.h>

#include <charconv>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string_view>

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

std::string word_from_environment(const char* name, const char* unset) {
  const char* value = std::getenv(name);
  return value == nullptr || *value == '\0' ? unset : value;
}

// Absolute, since the program may change its folder.
std::string path_from_environment(const char* name) {
  const std::string path = word_from_environment(name, "");
  return path.empty() ? path : std::filesystem::absolute(path).string();
}

Schedule schedule_from_environment() {
  const std::string order = word_from_environment("WB_SIM_ORDER", "forward");
  if (order == "forward") return {};
  if (order == "reverse") return {Schedule::reverse};
  if (order.find_first_not_of("0123456789") == std::string::npos)
    return {Schedule::shuffled, number_from_environment("WB_SIM_ORDER", 0, UINT32_MAX, 0)};
  std::fprintf(stderr, "WB_SIM_ORDER must be forward, reverse or a number, not '%s'\n",
               order.c_str());
  std::_Exit(2);
}

struct EnvironmentSettings : Settings {
  EnvironmentSettings() {
    cpu_set_t cores;
    const int available = sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
    workers = number_from_environment("WB_SIM_WORKERS", 1, most_workers, available);
    checks = number_from_environment("WB_SIM_CHECKS", 0, 1, 1) == 1;
    samples = number_from_environment("WB_SIM_SAMPLE", 0, 1, 1) == 1;
    estimates = number_from_environment("WB_SIM_ESTIMATE", 0, 1, 1) == 1;
    skips_repeats = number_from_environment("WB_SIM_SKIP_REPEATS", 0, 1, 1) == 1;
    devices = number_from_environment("WB_SIM_DEVICES", 1, most_devices, 1);
    // Equal arguments on another device mean other __device__ variables.
    if (devices > 1) skips_repeats = false;
    schedule = schedule_from_environment();
    gpu = word_from_environment("WB_SIM_GPU", "h100");
    shrinks_by = number_from_environment("WB_SIM_SHRINK", 1, UINT32_MAX, 1);
    profile = path_from_environment("WB_SIM_PROFILE");
    picture = path_from_environment("WB_SIM_PICTURE");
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

}  // namespace wb::sim
