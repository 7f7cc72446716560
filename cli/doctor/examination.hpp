// What this machine has and lacks.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "build/backend.hpp"
#include "build/manifest.hpp"

namespace wb::cli {

struct Finding {
  std::string topic;
  bool is_ok = true;
  std::string text;  // what is there; or what is not, what that costs, and the cure
};

// Where a kind of step runs, or why it cannot.
struct Venue {
  std::string place;
  std::string obstacle = {};
};

struct Examination {
  std::vector<Finding> findings;
  Venue cuda;
  Backend cuda_backend;
  std::map<std::string, Venue> needs;  // those that a build can have and a machine still lack

  Venue venue_of(const LabStep& step) const;
};

Examination examine(const Manifest& manifest);

}  // namespace wb::cli
