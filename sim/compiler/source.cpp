#include "source.hpp"

#include <algorithm>
#include <cctype>
#include <cstdlib>

namespace wb::simcc {
namespace {

bool is_digit(char c) {
  return c >= '0' && c <= '9';
}

bool is_word_character(char c) {
  const auto byte = static_cast<unsigned char>(c);
  return std::isalnum(byte) != 0 || c == '_' || c == '$' || byte >= 0x80;
}

std::size_t quoted_length(std::string_view text) {
  std::size_t end = 1;
  while (end < text.size() && text[end] != text[0] && text[end] != '\n') {
    end += text[end] == '\\' ? 2 : 1;
  }
  return std::min(end + 1, text.size());
}

std::size_t raw_string_length(std::string_view text) {
  const std::string closer = ")" + std::string(text.substr(1, text.find('(') - 1)) + "\"";
  const std::size_t end = text.find(closer);
  return end == std::string_view::npos ? text.size() : end + closer.size();
}

std::size_t token_length(std::string_view text) {
  if (text[0] == '"' || text[0] == '\'') return quoted_length(text);
  if (text.starts_with("...")) return 3;
  if (!is_word_character(text[0])) {
    for (const std::string_view pair : {"::", "->", "==", "!=", "<=", "&&", "||"}) {
      if (text.starts_with(pair)) return 2;
    }
    return 1;
  }
  const bool number = is_digit(text[0]);
  std::size_t end = 1;
  while (end < text.size() &&
         (is_word_character(text[end]) || (number && (text[end] == '\'' || text[end] == '.')))) {
    ++end;
  }
  if (end <= 3 && text.substr(end - 1).starts_with("R\"")) {
    return end + raw_string_length(text.substr(end));
  }
  return end;
}

}  // namespace

Source::Source(std::string preprocessed) : text_(std::move(preprocessed)) {
  const File* file = &files_[""];
  int line = 1;
  bool line_start = true;
  for (std::size_t at = 0; at < text_.size();) {
    const char c = text_[at];
    if (c == '\n') {
      ++line;
      ++at;
      line_start = true;
    } else if (std::isspace(static_cast<unsigned char>(c)) != 0) {
      ++at;
    } else if (c == '#' && line_start) {
      const std::size_t end = std::min(text_.find('\n', at), text_.size());
      read_directive(at, end, file, line);
      at = end;
    } else {
      const std::string_view rest = std::string_view(text_).substr(at);
      const std::string_view token = rest.substr(0, token_length(rest));
      tokens_.push_back({token, file, line});
      line += static_cast<int>(std::count(token.begin(), token.end(), '\n'));
      at += token.size();
      line_start = false;
    }
  }
  pair_brackets();
}

void Source::read_directive(std::size_t begin, std::size_t end, const File*& file, int& line) {
  const std::string_view directive = std::string_view(text_).substr(begin, end - begin);
  if (directive.starts_with("#pragma unroll") || directive.starts_with("#pragma nounroll") ||
      directive.starts_with("#pragma nv_")) {
    std::fill_n(text_.data() + begin, end - begin, ' ');
    return;
  }
  const std::size_t open = directive.find('"');
  if (directive.size() < 3 || !is_digit(directive[2]) || open == std::string_view::npos) return;
  const std::size_t close = directive.rfind('"');
  const std::string name(directive.substr(open + 1, close - open - 1));
  // Only the first marker counts: g++ also flags a system macro's expansion in the user's file.
  const bool system = directive.find('3', close) != std::string_view::npos;
  file = &files_.try_emplace(name, File{name, system}).first->second;
  line = std::atoi(directive.data() + 2) - 1;
}

void Source::pair_brackets() {
  std::vector<std::size_t> open;
  for (std::size_t token = 0; token < size(); ++token) {
    tokens_[token].partner = size();
    const std::string_view text = tokens_[token].text;
    if (opens_group(token)) {
      open.push_back(token);
    } else if ((text == ")" || text == "]" || text == "}") && !open.empty()) {
      tokens_[token].partner = open.back();
      tokens_[open.back()].partner = token;
      open.pop_back();
    }
  }
}

std::string_view Source::operator[](std::size_t token) const {
  return token < size() ? tokens_[token].text : std::string_view();
}

bool Source::is_word(std::size_t token) const {
  const std::string_view text = (*this)[token];
  return !text.empty() && is_word_character(text[0]) && !is_digit(text[0]);
}

bool Source::opens_group(std::size_t token) const {
  const std::string_view text = (*this)[token];
  return text == "(" || text == "[" || text == "{";
}

bool Source::in_system_header(std::size_t token) const {
  return tokens_[token].file->system;
}

std::string Source::location(std::size_t token) const {
  return tokens_[token].file->name + ":" + std::to_string(tokens_[token].line);
}

std::size_t Source::partner(std::size_t token) const {
  return token < size() ? tokens_[token].partner : size();
}

std::size_t Source::closing_angle(std::size_t token) const {
  int depth = 0;
  for (std::size_t at = token; at < size(); ++at) {
    const std::string_view text = (*this)[at];
    if (text == ";" || text == ")" || text == "]" || text == "}") break;
    if (opens_group(at)) {
      at = partner(at);
    } else if (text == "<" && is_word(at - 1) && (*this)[at + 1] != "<") {
      ++depth;
    } else if (text == ">" && --depth == 0) {
      return at;
    }
    if (depth == 0) break;
  }
  return token;
}

std::size_t Source::skip(std::size_t token) const {
  if (opens_group(token)) return partner(token) + 1;
  return ((*this)[token] == "<" ? closing_angle(token) : token) + 1;
}

std::string Source::spelling(Range range) const {
  std::string text;
  for (std::size_t token = range.begin; token < range.end; ++token) {
    if (token > range.begin && (*this)[token - 1].end() != (*this)[token].begin()) text += ' ';
    text += (*this)[token];
  }
  return text;
}

Source::Edit& Source::edit(std::size_t token) {
  return edits_.try_emplace(token, Edit{"", std::string((*this)[token]), ""}).first->second;
}

void Source::replace(std::size_t token, std::string text) {
  edit(token).text = std::move(text);
}

void Source::erase(std::size_t token) {
  replace(token, std::string((*this)[token].size(), ' '));
}

void Source::erase(Range range) {
  for (std::size_t token = range.begin; token < range.end; ++token) erase(token);
}

void Source::insert_before(std::size_t token, const std::string& text) {
  edit(token).before += text;
}

void Source::insert_after(std::size_t token, const std::string& text) {
  edit(token).after += text;
}

std::string Source::edited() const {
  std::string result;
  const char* copied = text_.data();
  for (const auto& [token, change] : edits_) {
    if (token >= size()) break;
    const std::string_view original = tokens_[token].text;
    result.append(copied, original.data());
    result.append(change.before).append(change.text).append(change.after);
    copied = original.data() + original.size();
  }
  return result.append(copied, text_.data() + text_.size());
}

}  // namespace wb::simcc
