// Command lines. Declare each option with the variable that receives it, then parse.
#pragma once

#include <filesystem>
#include <functional>
#include <limits>
#include <memory>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

namespace CLI {
class App;
}

namespace wb {

// `names` is "-i,--input" for an option, or a word without dashes for a positional argument.
// The last of a repeated option wins.
class Arguments {
 public:
  Arguments(const std::string& program, const std::string& description);
  ~Arguments();

  void flag(const std::string& names, bool& value, const std::string& help);
  void option(const std::string& names, std::string& value, const std::string& help);
  void option(const std::string& names, std::filesystem::path& value, const std::string& help);
  // Every occurrence is kept. A positional one takes all the remaining words.
  void option(const std::string& names, std::vector<std::string>& values, const std::string& help);
  void choice(const std::string& names, std::string& value, const std::vector<std::string>& choices,
              const std::string& help);

  // T is int, unsigned, their wider kinds, float or double. Integers may be written like 1e8.
  template <class T>
  requires std::is_arithmetic_v<T>
  void option(const std::string& names, T& value, const std::string& help,
              std::type_identity_t<T> minimum = std::numeric_limits<T>::lowest(),
              std::type_identity_t<T> maximum = std::numeric_limits<T>::max());

  // Throws InputError for wrong usage. Answers --help and then throws HelpShown.
  void parse(std::span<const std::string> words);
  bool given(const std::string& name) const;

 private:
  void declare(const std::string& names, const std::string& type, const std::string& fallback,
               const std::string& help, const std::function<void(const std::string&)>& receive);

  std::unique_ptr<CLI::App> parser_;
};

// The pieces between separators, without empty ones.
std::vector<std::string> split(const std::string& text, char separator);

}  // namespace wb
