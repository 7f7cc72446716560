// Builds targets through CMake.
#pragma once

#include <string>

#include "manifest.hpp"

namespace wb::cli {

struct Build {
  bool succeeded = true;
  std::string diagnostics;  // what the compilers said, without the build tool's chatter
};

// Builds as much as can be built. Waits for any other wb that is building in the same folder.
Build build(const Manifest& manifest, const Words& targets);

// Shows any warnings, and throws the errors if it fails.
void build_or_throw(const Manifest& manifest, const Words& targets);

// Holds a file's lock, against other processes, for as long as it lives.
class FileLock {
 public:
  explicit FileLock(const fs::path& path);
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;
  ~FileLock();

 private:
  int descriptor_;
};

}  // namespace wb::cli
