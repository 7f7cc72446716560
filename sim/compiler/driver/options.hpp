// nvcc's command line.
#pragma once

#include <filesystem>
#include <stdexcept>
#include <string>
#include <vector>

namespace wb::simcc {

using Words = std::vector<std::string>;

inline Words operator+(Words words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

// Its text is a whole diagnostic; an empty one means that a tool has said why already.
struct Failure : std::runtime_error {
  using std::runtime_error::runtime_error;
};

[[noreturn]] inline void refuse(const std::string& why) {
  throw Failure("wb-simcc: error: " + why);
}

enum class Goal {
  program,
  run,
  objects,
  library,
  device_link,
  preprocess,
  dependencies,
  version,
  help
};

struct Options {
  Goal goal = Goal::program;
  std::string output;
  // Sources, objects and -l flags, in their order.
  Words inputs;
  std::string language;  // of -x
  Words preprocessor;
  Words dependency_flags;
  Words host_flags;
  Words link_flags;
  Words run_arguments;
  std::string target;  // the host's triple, if it is not this machine's
  std::string host_compiler = "c++";
  std::string standard = "c++17";
  int architecture = 0;
  unsigned most_registers = 0;
  bool checks = true;
  bool optimises = true;
  bool debugs_device = false;
  bool debugs_host = false;
  bool fuses = true;
  bool fast_math = false;
  bool relocatable = false;
  bool openmp = false;
  bool streams_per_thread = false;
};

Options parse_options(Words words);
extern const char* const usage;

}  // namespace wb::simcc
