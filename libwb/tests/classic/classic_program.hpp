// Runs code as a classic program's main(): in a process of its own, since wb.h sets the exit
// status.
#pragma once

#include <cstdio>
#include <functional>
#include <vector>

#include "../scratch_folder.hpp"
#include "wb.h"

namespace wb::testing {

struct Outcome {
  int status = -1;
  std::string output;  // standard output, then standard error
};

class ClassicProgram : public ScratchFolder {
 protected:
  ClassicProgram() { std::filesystem::current_path(folder); }
  ~ClassicProgram() override { std::filesystem::current_path(first_folder_); }

  void save(const std::string& name, std::string_view bytes) const { (void)file(name, bytes); }

  // `words` are separated by spaces.
  static wbArg_t arguments(const std::string& words) {
    std::istringstream stream("program " + words);
    std::vector<std::string> texts{std::istream_iterator<std::string>(stream), {}};
    std::vector<char*> argv(texts.size());
    std::ranges::transform(texts, argv.begin(), [](std::string& text) { return text.data(); });
    return wbArg_read(static_cast<int>(argv.size()), argv.data());
  }

  static Outcome run(const std::function<void()>& body) {
    Outcome outcome;
    const auto note_status = [&](int wait_status) {
      outcome.status = WEXITSTATUS(wait_status);
      return WIFEXITED(wait_status);
    };
    const auto program = [&] {
      if (!std::freopen(".out", "w", stdout) || !std::freopen(".err", "w", stderr)) std::abort();
      body();
      std::exit(0);
    };
    EXPECT_EXIT(program(), note_status, "");
    outcome.output = content(".out") + content(".err");
    return outcome;
  }

 private:
  std::filesystem::path first_folder_ = std::filesystem::current_path();
};

// For example EXPECT_THAT(run(...), ends(2, "does not exist")).
inline auto ends(int status, const std::string& saying) {
  return ::testing::FieldsAre(status, ::testing::HasSubstr(saying));
}

inline std::ostream& operator<<(std::ostream& stream, const Outcome& outcome) {
  return stream << "status " << outcome.status << " after:\n" << outcome.output;
}

}  // namespace wb::testing
