// From a return address to the line of the program that it belongs to.
#pragma once

#include <compare>
#include <cstdint>
#include <string>

namespace wb::sim {

struct SourceLine {
  std::string file;
  int line = 0;

  std::string text() const;  // "file:line"
  friend bool operator==(const SourceLine&, const SourceLine&) = default;
  friend bool operator<(const SourceLine& a, const SourceLine& b) {
    return a.file != b.file ? a.file < b.file : a.line < b.line;
  }
};

// Code inlined from the simulator's and the system's headers counts as the line that called it.
SourceLine source_line(std::uintptr_t return_address);
// The same for an address in this thread's call stack, going up it until the program is reached.
SourceLine calling_line(std::uintptr_t return_address);
bool is_program_code(std::uintptr_t return_address);
bool called_from_thrust();
// The mangled name of the static variable at `address`, if there is one.
std::string static_variable_at(std::uintptr_t address);

}  // namespace wb::sim
