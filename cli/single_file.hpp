// Builds one .cu or .cpp file against libwb, without a CMake project.
#pragma once

#include "backend.hpp"
#include "manifest.hpp"

namespace wb::cli {

struct SingleFile {
  fs::path source;
  Words definitions;   // NAME or NAME=VALUE
  bool checks = true;  // the simulator's

  bool is_cuda() const { return source.extension() == ".cu"; }
};

// Returns the program, which is built again only when something it was made from has changed.
// The compilers' messages go to standard error, and a failure throws.
fs::path build_single_file(const Manifest& manifest, const SingleFile& file,
                           const Backend& backend);

}  // namespace wb::cli
