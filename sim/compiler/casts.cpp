#include "casts.hpp"

#include "declarations.hpp"

namespace wb::simcc {
namespace {

bool names_integer(std::string_view word) {
  return is_one_of(word, {"char", "short", "int", "long", "signed", "unsigned", "uint", "uchar",
                          "size_t", "int8_t", "int16_t", "int32_t", "int64_t", "uint8_t",
                          "uint16_t", "uint32_t", "uint64_t"});
}

// After anything else, `(int)` is a parameter list or the operand of sizeof.
bool expects_operand(const Source& source, std::size_t token) {
  return source.is_word(token) ? source[token] == "return"
                               : !is_one_of(source[token], {"]", ">", "::"});
}

bool starts_operand(const Source& source, std::size_t token) {
  if (source.is_word(token)) return !is_one_of(source[token], {"const", "noexcept"});
  return is_one_of(source[token], {"(", "-", "*"}) ||
         source[token].find('.') != std::string_view::npos;
}

}  // namespace

void saturate_casts(Source& source, Range body) {
  for (std::size_t begin = body.begin; begin < body.end; ++begin) {
    std::size_t end = begin;
    while (names_integer(source[end])) ++end;
    if (end == begin) continue;
    const std::string cast = " ::wb::sim::Cast<" + source.spelling({begin, end}) + ">";
    const bool is_static = source[begin - 2] == "static_cast" && source[end] == ">";
    const bool is_functional =
        source[end] == "(" && !is_one_of(source[end + 1], {"*", "&", ")"}) &&
        is_one_of(source[begin - 1], {"=", "return", "+", "-", "*", "[", "?"});
    if (is_static || is_functional) {
      const std::size_t open = is_static ? end + 1 : end;
      source.insert_after(open, cast + "(");
      source.insert_before(source.partner(open), ")");
    } else if (source[begin - 1] == "(" && source[end] == ")" &&
               expects_operand(source, begin - 2) && starts_operand(source, end + 1)) {
      source.insert_after(end, "(" + cast + ")");
    }
    begin = end;
  }
}

}  // namespace wb::simcc
