#include <algorithm>
#include <array>
#include <iostream>
#include <thread>

#include <fmt/format.h>

#include "wb/arguments.hpp"
#include "wb/dataset.hpp"
#include "wb/error.hpp"
#include "wb/output.hpp"
#include "wb/program.hpp"

namespace wb {

void add_thread_series(std::vector<Case>& cases, const Case& model) {
  const unsigned most = std::max(std::thread::hardware_concurrency(), 1U);
  for (unsigned power = 1; power < 2 * most; power *= 2) {
    const std::string threads = std::to_string(std::min(power, most));
    Case& added = cases.emplace_back(model);
    added.name = "threads_" + threads;
    added.series = thread_series;
    added.arguments.insert(added.arguments.end(), {"--threads", threads});
  }
}

int run_generator(int argc, char** argv, const std::vector<Case>& cases) {
  return guarded_main([&] {
    std::filesystem::path folder = "dataset";
    std::uint64_t seed = default_seed;
    std::string use = "checked";
    std::string name_part;
    bool list = false;
    bool reads_seed = false;

    Arguments arguments(std::filesystem::path(argv[0]).filename().string(),
                        "Writes the lab's cases, one folder each.");
    arguments.option("-o,--out", folder, "where the folders go");
    arguments.option("--seed", seed, "a seed gives the same bytes everywhere");
    arguments.flag("--secret-seed", reads_seed,
                   "read the seed from standard input, unseen by others");
    arguments.choice("--use", use, {"checked", "committed", "generated", "benchmark", "estimated"},
                     "which cases; checked is committed and generated");
    arguments.option("--case", name_part, "only cases whose name contains this");
    arguments.flag("--list", list,
                   "print each case's name, series, size and scale, with tabs between them");
    arguments.parse(std::vector<std::string>(argv + 1, argv + argc));
    if (reads_seed && !(std::cin >> seed)) throw InputError("standard input holds no seed");

    constexpr std::array use_names{"committed", "generated", "benchmark", "estimated"};
    int chosen = 0;
    for (const Case& recipe : cases) {
      const bool wanted = use == "checked"
                              ? recipe.use == CaseUse::committed || recipe.use == CaseUse::generated
                              : use == use_names.at(static_cast<std::size_t>(recipe.use));
      if (!wanted || recipe.name.find(name_part) == std::string::npos) continue;
      ++chosen;
      if (list) {
        const CaseSize& size = recipe.size;
        std::string line = recipe.name + "\t" + recipe.series;
        if (size.value > 0) line += fmt::format("\t{} {}", size.value, size.name);
        if (recipe.times_smaller > 1) line += fmt::format("\tscale 1:{}", recipe.times_smaller);
        if (recipe.is_uneven) line += "\tuneven";
        print_line(line);
      } else {
        store_case(folder / recipe.name, recipe, seed);
        print_line((folder / recipe.name).string());
      }
    }
    if (chosen == 0 && !name_part.empty()) {
      throw InputError(fmt::format("no case's name contains '{}'; see --list", name_part));
    }
    return exit_passed;
  });
}

}  // namespace wb
