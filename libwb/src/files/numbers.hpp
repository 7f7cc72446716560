// The spellings of a number that std::from_chars does not take, and why a text is not one.
#pragma once

#include <string>
#include <string_view>

namespace wb::files {

constexpr bool is_digit(char c) {
  return c >= '0' && c <= '9';
}

std::string lower_case(std::string_view text);

// Text from a file, made short and safe to show in a message.
std::string excerpt(std::string_view text);

// Any C spelling of a floating-point number, of any magnitude.
bool is_number(std::string_view text);

// Throws Malformed unless all of `text` is a number that T holds. For an integer type that means
// exactly: `2.0` and `1e3` are integers, `2.9` is not.
template <class T>
T parse_number(std::string_view text);

}  // namespace wb::files
