// Just enough of C++'s declaration syntax to find names without knowing any types.
#pragma once

#include <initializer_list>
#include <optional>
#include <string_view>
#include <vector>

#include "source.hpp"

namespace wb::simcc {

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words);

// A word such as `alignas` whose parentheses hold neither parameters nor a declarator.
bool is_attribute(std::string_view word);

// The first of `words` in `range` outside any brackets, or range.end.
std::size_t find_outside_brackets(const Source& source, Range range,
                                  std::initializer_list<std::string_view> words);

std::vector<Range> split_at_commas(const Source& source, Range range);

// The first token of the declaration or statement that holds `token`.
std::size_t statement_start(const Source& source, std::size_t token);

// The name in one declarator, or where a name would go.
struct DeclaredName {
  std::size_t token = 0;
  bool present = false;
};
DeclaredName declared_name(const Source& source, Range declarator, bool starts_with_type);

// The names of `int a[2], *b = nullptr`.
std::vector<std::size_t> variable_names(const Source& source, Range declaration);

struct Function {
  Range parameters;           // between the parentheses
  std::optional<Range> body;  // between the braces
};
// The function or lambda that a qualifier such as __device__ belongs to; none for a variable.
std::optional<Function> qualified_function(const Source& source, std::size_t qualifier);

}  // namespace wb::simcc
