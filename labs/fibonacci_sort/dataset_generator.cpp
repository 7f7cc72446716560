#include <algorithm>
#include <climits>

#include <wb/dataset.hpp>

#include "fibonacci_sort.hpp"
#include "reference.hpp"

namespace {

using wb::CaseUse;
using wb::Random;
using Keys = std::vector<int>;
using MakeKeys = Keys (*)(Random&, std::size_t count);
using Steps = std::vector<std::string>;

constexpr std::size_t mebi = 1 << 20;

Steps device_sorts() {
  return {"thrust", "bitonic", "digit", "warp", "staged", "radix"};
}

Keys uniform(Random& random, std::size_t count) {
  return random.values(count, INT_MIN, INT_MAX);
}

Keys fibonacci(Random& /*random*/, std::size_t count) {
  return fibonacci_terms(count);
}

Keys ascending(Random& random, std::size_t count) {
  return sorted_copy(uniform(random, count));
}

Keys descending(Random& random, std::size_t count) {
  Keys keys = ascending(random, count);
  std::ranges::reverse(keys);
  return keys;
}

Keys all_equal(Random& random, std::size_t count) {
  Keys keys(count, static_cast<int>(random.integer(-999, 999)));
  return keys;
}

// Differences of these overflow, and they include whatever a sort might pad its input with.
Keys extremes(Random& random, std::size_t count) {
  constexpr std::array choices{INT_MIN, INT_MIN + 1, -256, -1, 0, 1, 255, INT_MAX - 1, INT_MAX};
  Keys keys(count);
  for (int& key : keys) key = choices.at(random.integer(0, choices.size() - 1));
  return keys;
}

wb::Case sorting(std::string name, CaseUse use, MakeKeys make, std::size_t count,
                 Steps steps = {"sort"}) {
  const auto with_answer = [=](Random& random) {
    Keys keys = make(random, count);
    wb::Dataset dataset{{}, wb::as_column(sorted_copy(keys))};
    dataset.inputs.emplace_back(wb::as_column(std::move(keys)));
    return dataset;
  };
  return {.name = std::move(name), .use = use, .make = with_answer, .steps = std::move(steps)};
}

wb::Case with_threads(int block_threads) {
  const std::string threads = std::to_string(block_threads);
  wb::Case recipe = sorting("threads_" + threads, CaseUse::generated, uniform, 4500, {"bitonic"});
  recipe.arguments = {"--threads", threads};
  return recipe;
}

std::string size_name(std::size_t count) {
  return count >= mebi ? std::to_string(count / mebi) + "M" : std::to_string(count);
}

wb::Case terms(CaseUse use, std::size_t count) {
  return {.name = "terms_" + size_name(count),
          .use = use,
          .make =
              [=](Random&) {
                return wb::Dataset{{}, wb::as_column(fibonacci_terms(count))};
              },
          .arguments = {"--unsorted", "-n", std::to_string(count)},
          .steps = {"terms"}};
}

// The small sizes lie around where the GPU overtakes the CPU. The largest would take the CPU
// minutes.
void add_series(std::vector<wb::Case>& cases, const std::string& series, MakeKeys make) {
  for (const std::size_t count :
       std::to_array<std::size_t>({1000, 2000, 4000, 8000, mebi, 64 * mebi})) {
    const Steps steps = count > mebi ? device_sorts() : Steps{"sort"};
    cases.push_back(
        sorting(series + "_" + size_name(count), CaseUse::benchmark, make, count, steps));
    cases.back().series = series;
    cases.back().size = {static_cast<double>(count), "keys"};
  }
}

}  // namespace

std::vector<wb::Case> wb::lab_cases() {
  const Steps never_quadratic{"quick", "merge", "heap"};
  std::vector<Case> cases{
      sorting("0", CaseUse::committed, uniform, 0),
      sorting("1", CaseUse::committed, uniform, 1),
      sorting("2", CaseUse::committed, descending, 2),
      sorting("33", CaseUse::committed, uniform, 33),
      sorting("fibonacci_500", CaseUse::committed, fibonacci, 500),
      sorting("sorted", CaseUse::committed, ascending, 100),
      sorting("reversed", CaseUse::committed, descending, 100),
      sorting("all_equal", CaseUse::committed, all_equal, 100),
      sorting("extremes", CaseUse::committed, extremes, 100),
      sorting("4097", CaseUse::generated, uniform, 4097),
      sorting("9215", CaseUse::generated, uniform, 9215, device_sorts()),
      sorting("9216", CaseUse::generated, uniform, 9216, device_sorts()),
      sorting("extremes_9217", CaseUse::generated, extremes, 9217, device_sorts()),
      sorting("20000", CaseUse::generated, uniform, 20'000),
      sorting("many_tiles", CaseUse::generated, fibonacci, 70'001, device_sorts()),
      sorting("long_sorted", CaseUse::generated, ascending, mebi, never_quadratic),
      sorting("long_reversed", CaseUse::generated, descending, mebi, never_quadratic),
      sorting("long_all_equal", CaseUse::generated, all_equal, mebi, never_quadratic),
      with_threads(33),
      with_threads(1024),
      terms(CaseUse::committed, 0),
      terms(CaseUse::committed, 1),
      terms(CaseUse::committed, 2),
      terms(CaseUse::committed, 500),
      terms(CaseUse::generated, 70'001),
  };
  add_series(cases, "uniform", uniform);
  add_series(cases, "fibonacci", fibonacci);
  cases.push_back(
      scale_model(64, sorting("simulated_1M", CaseUse::estimated, uniform, mebi, device_sorts())));
  cases.push_back(terms(CaseUse::benchmark, most_keys));
  return cases;
}
