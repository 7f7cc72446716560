// wb-simcc: compiles a CUDA source for the simulator. Used like ccache, in front of the compiler.
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <iostream>
#include <sstream>
#include <system_error>

#include "command_line.hpp"
#include "rewriter.hpp"

namespace wb::simcc {
namespace {

constexpr int thrust_standard = 17;

bool run(Command command) {
  std::vector<char*> arguments;
  for (std::string& argument : command) arguments.push_back(argument.data());
  arguments.push_back(nullptr);
  pid_t child = 0;
  const int error = posix_spawnp(&child, arguments[0], nullptr, nullptr, arguments.data(), environ);
  if (error != 0) throw std::system_error(error, std::generic_category(), command[0]);
  int status = 0;
  return waitpid(child, &status, 0) == child && status == 0;
}

class ScratchFile {
 public:
  explicit ScratchFile(std::string path) : path_(std::move(path)) {}
  ~ScratchFile() {
    std::error_code ignored;
    std::filesystem::remove(path_, ignored);
  }

  const std::string& path() const { return path_; }

  std::string read() const {
    std::ostringstream text;
    text << std::ifstream(path_).rdbuf();
    return text.str();
  }

  void write(const std::string& text) const {
    if (!(std::ofstream(path_) << text << std::flush)) {
      throw std::runtime_error("cannot write " + path_);
    }
  }

 private:
  std::string path_;
};

bool compile(CommandLine line) {
  if (!line.plain_command.empty()) return run(line.plain_command);
  const ScratchFile scratch(line.object + ".ii");
  if (!run(line.preprocess(scratch.path()))) return false;
  std::string text = scratch.read();
  if (line.standard < thrust_standard && text.find("/thrust/") != std::string::npos) {
    line.standard = thrust_standard;
    return compile(line);
  }
  const bool clang = text.find("wb_sim_compiled_by_clang") != std::string::npos;
  const Rewritten rewritten = rewrite(std::move(text));
  for (const std::string& refusal : rewritten.refusals) std::cerr << refusal << '\n';
  if (!rewritten.refusals.empty()) return false;
  scratch.write(rewritten.text);
  return run(line.compile(scratch.path(), clang, line.checks || rewritten.needs_hooks));
}

}  // namespace
}  // namespace wb::simcc

int main(int argc, char** argv) {
  try {
    return wb::simcc::compile(wb::simcc::CommandLine({argv + 1, argv + argc})) ? 0 : 1;
  } catch (const std::exception& error) {
    std::cerr << "wb-simcc: " << error.what() << '\n';
    return 2;
  }
}
