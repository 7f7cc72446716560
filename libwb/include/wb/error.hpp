// What libwb throws. wb::guarded_main turns each into a message and an exit status.
#pragma once

#include <stdexcept>

namespace wb {

inline constexpr int exit_passed = 0;
inline constexpr int exit_failed = 1;
inline constexpr int exit_bad_input = 2;
inline constexpr int exit_unavailable = 77;  // what CTest and Automake take for a skip

// Something went wrong while computing: a failed launch, a wrong answer.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Wrong usage, or a file that cannot be read or written.
class InputError : public Error {
 public:
  using Error::Error;
};

// The work cannot run on this machine: no GPU, no AVX, too little memory.
class Unavailable : public Error {
 public:
  using Error::Error;
};

}  // namespace wb
