// in_a_cell MODE GPU COMMAND...: runs a command as a student's program is run. GPU is the UUID of
// the card that it takes, or `none`.
#include <iostream>

#include "grading/confine.hpp"
#include "grading/sandbox.hpp"

int main(int argc, char** argv) {
  using namespace wb::cli;
  const Words words(argv + 1, argv + argc);
  try {
    if (words.at(0) == confine_word) return confine({words.begin() + 1, words.end()});
    const Sandbox sandbox({.mode = words.at(0), .shown_folders = {}, .gpu_uuid = words.at(1)});
    const Ending ending =
        Cell(sandbox).run({.words = {words.begin() + 2, words.end()}, .time_limit = Seconds(600)},
                          words[1] != "none");
    std::cout << ending.output << ending.errors;
    return ending.status;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
  }
}
