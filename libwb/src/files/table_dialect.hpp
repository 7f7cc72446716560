// How the lines of a table divide into cells, and which lines are headings.
#pragma once

#include <cstddef>
#include <string_view>

#include "wb/files.hpp"

namespace wb::files {

struct Dialect {
  char separator = ' ';  // a space stands for any run of spaces and tabs

  [[nodiscard]] constexpr bool is_padding(char c) const {
    return c == ' ' || (c == '\t' && separator != '\t');
  }
  [[nodiscard]] constexpr bool separates(char c) const {
    return c == separator || (c == '\t' && separator == ' ');
  }
  [[nodiscard]] constexpr bool allows_decimal_comma() const { return separator == ';'; }
};

// Goes by the line, not the extension: spreadsheets and the original libwb mislabel their files.
Dialect dialect_of(std::string_view line, TableFormat format);

// Returns the cell at `position` without padding or quotes, and leaves `position` at the separator
// or the line end that follows. There must be a line end.
std::string_view take_cell(const char*& position, Dialect dialect);

// What the cells of one line look like.
struct LineSurvey {
  std::size_t numbers = 0;
  std::size_t broken_numbers = 0;  // such as 1.2.3, 1O or N/A
  std::size_t words = 0;

  [[nodiscard]] bool is_blank() const { return numbers + broken_numbers + words == 0; }
  [[nodiscard]] bool is_heading() const { return numbers == 0 && words != 0; }
};
LineSurvey survey_line(const char* line, Dialect dialect);

}  // namespace wb::files
