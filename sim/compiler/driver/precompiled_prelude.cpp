#include "driver/precompiled_prelude.hpp"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Regex.h>
#include <llvm/Support/xxhash.h>
#include <unistd.h>

#include <utility>

namespace wb::simcc {
namespace {

// Of the preprocessor's flags, only macros that a system's header might test shape the prelude.
// Most of a program's own do not, so that its files can share one.
Options shaping_the_prelude(Options options) {
  const llvm::Regex programs_own("^[A-Z][A-Z0-9_]*(=|$)");
  const Words given = std::exchange(options.preprocessor, {});
  for (std::size_t at = 0; at + 1 < given.size(); ++at) {
    if (given[at] != "-D" && given[at] != "-U") continue;
    const std::string& macro = given[at + 1];
    if (macro.starts_with("NDEBUG") || !programs_own.match(macro))
      options.preprocessor.push_back(given[at] + macro);
  }
  const llvm::Regex warnings_or_debugging("^-(W[^,]*$|w$|g)");
  std::erase_if(options.host_flags,
                [&](const std::string& flag) { return warnings_or_debugging.match(flag); });
  options.debugs_host = false;
  return options;
}

bool has_room(const std::filesystem::path& folder) {
  constexpr int most_files = 64;
  return access(folder.c_str(), W_OK) == 0 &&
         std::distance(std::filesystem::directory_iterator(folder), {}) < most_files;
}

}  // namespace

PrecompiledPrelude::PrecompiledPrelude(const Options& options, Pass pass) {
  const std::filesystem::path folder = home() / "preludes";
  Words command = pass(shaping_the_prelude(options), headers() / "wb_sim" / "empty.h");
  std::erase(command, "-fcolor-diagnostics");
  const std::filesystem::path file =
      folder / (llvm::utohexstr(llvm::xxh3_64bits(llvm::join(command, "\n"))) + ".pch");
  std::error_code ignored;
  if (!std::filesystem::exists(file, ignored) && has_room(folder)) {
    // clang gives the file its name only once it is whole.
    Process(command + Words{"-O2", "-fsyntax-only", "-Xclang", "-emit-pch", "-Xclang", "-o",
                            "-Xclang", file},
            "/dev/null")
        .wait();
  }
  if (std::filesystem::exists(file, ignored)) file_ = file;
}

Words PrecompiledPrelude::flags() const {
  if (!exists()) return {};
  return {"-Xclang", "-include-pch", "-Xclang",
          file_,     "-Xclang",      "-fmodules-validate-system-headers"};
}

void PrecompiledPrelude::discard() const {
  std::error_code ignored;
  std::filesystem::remove(file_, ignored);
}

}  // namespace wb::simcc
