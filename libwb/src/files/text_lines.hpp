// A text file as blocks of whole lines, so that a parser never meets the end of its buffer inside
// a line and the file is never all in memory.
#pragma once

#include <cstdlib>
#include <memory>
#include <string_view>

#include "file_access.hpp"

namespace wb::files {

inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

constexpr bool is_line_end(char c) {
  return c == '\n' || c == '\r';
}

// The position of the first CR or LF, or the text's size.
std::size_t first_line_end(std::string_view text);

class TextLines {
 public:
  explicit TextLines(const std::filesystem::path& path) : file_(path) {}

  // Ends in LF, CRLF or CR, even where the file does not, and is valid until the next call.
  // Empty at the end of the file. Throws Malformed for what is not text.
  std::string_view next_block();
  [[nodiscard]] const InputFile& file() const { return file_; }

 private:
  struct Free {
    void operator()(char* bytes) const { std::free(bytes); }
  };
  void read_more();

  InputFile file_;
  std::unique_ptr<char, Free> buffer_;  // realloc grows it for a long line without a second copy
  std::size_t capacity_ = 0;
  std::size_t filled_ = 0;
  std::size_t handed_out_ = 0;
  bool at_end_ = false;
};

}  // namespace wb::files
