// A preprocessed translation unit as tokens, and edits to it that keep every line in its place.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace wb::simcc {

// Tokens [begin, end).
struct Range {
  std::size_t begin = 0;
  std::size_t end = 0;
};

class Source {
 public:
  explicit Source(std::string preprocessed);
  Source(const Source&) = delete;
  Source& operator=(const Source&) = delete;

  std::size_t size() const { return tokens_.size(); }
  // Empty outside the file. '<' and '>' always stand alone, so "<<<" is three tokens.
  std::string_view operator[](std::size_t token) const;
  bool is_word(std::size_t token) const;
  bool opens_group(std::size_t token) const;
  bool in_system_header(std::size_t token) const;
  // "file:line"
  std::string location(std::size_t token) const;

  // The other end of the (), [] or {} at `token`; size() if there is none.
  std::size_t partner(std::size_t token) const;
  // The '>' that closes the template arguments opened at `token`; `token` if it compares instead.
  std::size_t closing_angle(std::size_t token) const;
  // The token after `token` and after any group or template arguments that it opens.
  std::size_t skip(std::size_t token) const;
  // The unedited tokens, on one line.
  std::string spelling(Range range) const;

  void replace(std::size_t token, std::string text);
  void erase(std::size_t token);
  void erase(Range range);
  void insert_before(std::size_t token, const std::string& text);
  void insert_after(std::size_t token, const std::string& text);
  std::string edited() const;

 private:
  struct File {
    std::string name;
    bool system = false;
  };
  struct Token {
    std::string_view text;
    const File* file = nullptr;
    int line = 0;
    std::size_t partner = 0;
  };
  struct Edit {
    std::string before;
    std::string text;
    std::string after;
  };

  void read_directive(std::size_t begin, std::size_t end, const File*& file, int& line);
  void pair_brackets();
  Edit& edit(std::size_t token);

  std::string text_;
  std::map<std::string, File, std::less<>> files_;
  std::vector<Token> tokens_;
  std::map<std::size_t, Edit> edits_;
};

}  // namespace wb::simcc
