#include "declarations.hpp"

#include <algorithm>

namespace wb::simcc {
namespace {

bool is_qualifier(std::string_view word) {
  return is_one_of(word,
                   {"const",      "volatile",     "static",      "extern",       "inline",
                    "constexpr",  "register",     "typename",    "struct",       "class",
                    "union",      "enum",         "__restrict",  "__restrict__", "__shared__",
                    "__device__", "__constant__", "__managed__", "__host__",     "__extension__"});
}

bool is_builtin_type(std::string_view word) {
  return is_one_of(word,
                   {"void", "bool", "char", "short", "int", "long", "signed", "unsigned", "float",
                    "double", "auto", "wchar_t", "char16_t", "char32_t", "__int128"});
}

// `(*name)` or `(&name)`, as in a pointer to a function or to an array.
bool opens_nested_declarator(const Source& source, std::size_t token) {
  return source[token] == "(" && is_one_of(source[token + 1], {"*", "&"});
}

bool opens_constructor_arguments(const Source& source, std::size_t token) {
  return !source.is_word(token + 1) && !is_one_of(source[token + 1], {")", "::", "[", "..."});
}

std::optional<Range> function_body(const Source& source, std::size_t after_parameters) {
  bool in_initialisers = false;
  for (std::size_t at = after_parameters; at < source.size(); at = source.skip(at)) {
    if (is_one_of(source[at], {";", "=", ")", "}"})) break;
    if (source[at] == ":") in_initialisers = true;
    const bool initialises_member =
        in_initialisers && (source.is_word(at - 1) || source[at - 1] == ">");
    if (source[at] == "{" && !initialises_member) {
      if (source.partner(at) == source.size()) break;
      return Range{at + 1, source.partner(at)};
    }
  }
  return std::nullopt;
}

}  // namespace

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::find(words.begin(), words.end(), word) != words.end();
}

bool is_attribute(std::string_view word) {
  return is_one_of(word, {"__attribute__", "alignas", "__launch_bounds__", "__cluster_dims__"});
}

std::size_t find_outside_brackets(const Source& source, Range range,
                                  std::initializer_list<std::string_view> words) {
  for (std::size_t at = range.begin; at < range.end; at = source.skip(at)) {
    if (is_one_of(source[at], words)) return at;
  }
  return range.end;
}

std::vector<Range> split_at_commas(const Source& source, Range range) {
  std::vector<Range> parts;
  while (range.begin < range.end) {
    const std::size_t comma = find_outside_brackets(source, range, {","});
    parts.push_back({range.begin, comma});
    range.begin = comma + 1;
  }
  return parts;
}

std::size_t statement_start(const Source& source, std::size_t token) {
  while (token > 0 && !is_one_of(source[token - 1], {";", "{", "}", ":", "("})) {
    --token;
    if (is_one_of(source[token], {")", "]"})) token = std::min(token, source.partner(token));
  }
  return token;
}

DeclaredName declared_name(const Source& source, Range declarator, bool starts_with_type) {
  bool has_type = !starts_with_type;
  std::size_t at = declarator.begin;
  for (; at < declarator.end; at = source.skip(at)) {
    const std::string_view word = source[at];
    if (is_attribute(word) || is_one_of(word, {"decltype", "__typeof__"})) {
      has_type |= !is_attribute(word);
      ++at;
    } else if (opens_nested_declarator(source, at)) {
      return declared_name(source, {at + 1, source.partner(at)}, false);
    } else if (word == "=" || word == "(" || (word == "[" && source[at + 1] != "[")) {
      break;
    } else if (word == "{" || is_builtin_type(word)) {
      has_type = true;
    } else if (source.is_word(at) && !is_qualifier(word) && source[at + 1] != "::" &&
               word != "template") {
      if (has_type && source[at + 1] != "<") return {at, true};
      const std::size_t next = source[at + 1] == "<" ? source.skip(at + 1) : at + 1;
      has_type = source[next] != "::";
    }
  }
  return {std::min(at, declarator.end), false};
}

std::vector<std::size_t> variable_names(const Source& source, Range declaration) {
  std::vector<std::size_t> names;
  for (const Range declarator : split_at_commas(source, declaration)) {
    const DeclaredName name =
        declared_name(source, declarator, declarator.begin == declaration.begin);
    if (name.present) names.push_back(name.token);
  }
  return names;
}

std::optional<Function> qualified_function(const Source& source, std::size_t qualifier) {
  for (std::size_t at = qualifier + 1; at < source.size(); at = source.skip(at)) {
    if (source[at] == "operator") {
      at += 2;
      while (at < source.size() && source[at] != "(") ++at;
    } else if (is_attribute(source[at]) || source[at] == "decltype") {
      ++at;
      continue;
    } else if (source[at] == "{" && source[qualifier - 1] == "]" && at == qualifier + 1) {
      return Function{{at, at}, function_body(source, at)};
    }
    if (is_one_of(source[at], {";", "=", "{", "}", ")"})) break;
    if (source[at] != "(") continue;
    if (opens_nested_declarator(source, at) || opens_constructor_arguments(source, at)) break;
    return Function{{at + 1, source.partner(at)}, function_body(source, source.partner(at) + 1)};
  }
  return std::nullopt;
}

}  // namespace wb::simcc
