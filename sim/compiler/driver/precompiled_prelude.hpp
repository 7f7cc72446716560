// Reading the prelude is most of the time that a small file takes. So it is kept precompiled, in
// the folder `preludes` beside wb-simcc, if there is one.
#pragma once

#include "driver/tools.hpp"

namespace wb::simcc {

class PrecompiledPrelude {
 public:
  // The command of the host's pass or of the device's, less what it is to write.
  using Pass = Words (*)(const Options& options, const std::string& source);

  // Makes one for these options, unless the folder has it already or cannot be written.
  PrecompiledPrelude(const Options& options, Pass pass);

  bool exists() const { return !file_.empty(); }
  // What to add to the pass. clang refuses a prelude whose headers have changed.
  Words flags() const;
  // So that the next compilation makes a new one.
  void discard() const;

 private:
  std::filesystem::path file_;
};

}  // namespace wb::simcc
