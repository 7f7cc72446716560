#pragma once

namespace wb {

// A place in the source. (clang 14 cannot use libstdc++'s std::source_location.)
struct Place {
  const char* file;
  const char* function;
  int line;

  // As a default argument, this is the caller's place.
  static constexpr Place here(const char* file = __builtin_FILE(),
                              const char* function = __builtin_FUNCTION(),
                              int line = __builtin_LINE()) {
    return {file, function, line};
  }
};

}  // namespace wb
