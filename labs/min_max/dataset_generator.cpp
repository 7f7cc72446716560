#include <algorithm>
#include <climits>
#include <numeric>

#include <wb/benchmark.hpp>
#include <wb/dataset.hpp>

namespace {

using wb::CaseUse;
using wb::Random;

constexpr std::size_t mebi = 1 << 20;
constexpr std::size_t largest_count = 2048 * mebi + 33;

wb::Dataset with_answer(std::vector<int> values) {
  const auto [minimum, maximum] = std::ranges::minmax(values);
  wb::Dataset dataset{{}, wb::as_column<int>({minimum, maximum})};
  dataset.inputs.emplace_back(wb::as_column(std::move(values)));
  return dataset;
}

wb::Case between(std::string name, CaseUse use, std::size_t count, int low, int high) {
  return {std::move(name), use,
          [=](Random& random) { return with_answer(random.values(count, low, high)); }};
}

wb::Case timed(std::size_t mebis) {
  wb::Case recipe =
      between(std::to_string(mebis) + "M", CaseUse::benchmark, mebis * mebi, INT_MIN, INT_MAX);
  recipe.size = {static_cast<double>(mebis * mebi), "values"};
  return recipe;
}

// The extremes are the first and the last value, which a slip in the indexing misses first.
wb::Case at_the_ends(std::size_t count, CaseUse use) {
  return {std::to_string(count), use, [=](Random& random) {
            constexpr int bound = 100'000;
            std::vector<int> values = random.values(count, -bound, bound);
            const int sign = count % 2 == 0 ? 1 : -1;
            values.front() = sign * static_cast<int>(random.integer(bound + 1, INT_MAX));
            values.back() = -sign * static_cast<int>(random.integer(bound + 1, INT_MAX));
            return with_answer(std::move(values));
          }};
}

// Here a grid that just fills a GPU has to give each thread several values.
wb::Case longer_than_any_grid() {
  wb::Case recipe = at_the_ends(2'100'003, CaseUse::generated);
  recipe.name = "long";
  recipe.steps = {"3_", "3b_", "3c_", "4_"};
  return recipe;
}

wb::Dataset limits_of_int(Random& random) {
  std::vector<int> values = random.values(100, INT_MIN, INT_MAX);
  values[random.integer(0, 49)] = INT_MAX;
  values[random.integer(50, 99)] = INT_MIN;
  return with_answer(std::move(values));
}

// Both extremes lie where a 32-bit signed index cannot reach.
wb::Dataset past_int_indices(Random& random) {
  wb::require_host_memory(largest_count * sizeof(int));
  std::vector<int> values(largest_count);
  std::iota(values.begin(), values.end(), -(1 << 30));
  values[values.size() - 1] = static_cast<int>(random.integer(INT_MIN, -(1 << 30) - 1));
  values[values.size() - 7] = static_cast<int>(random.integer((1 << 30) + 100, INT_MAX));
  return with_answer(std::move(values));
}

}  // namespace

std::vector<wb::Case> wb::lab_cases() {
  return {
      at_the_ends(1, CaseUse::committed),
      at_the_ends(31, CaseUse::committed),
      at_the_ends(33, CaseUse::committed),
      at_the_ends(255, CaseUse::committed),
      at_the_ends(256, CaseUse::committed),
      at_the_ends(257, CaseUse::committed),
      between("all_negative", CaseUse::committed, 70, -1000, -10),
      between("all_positive", CaseUse::committed, 70, 10, 1000),
      between("too_fine_for_floats", CaseUse::committed, 70, (1 << 30) + 1, (1 << 30) + 60),
      {"int_limits", CaseUse::committed, limits_of_int},
      at_the_ends(8191, CaseUse::generated),
      at_the_ends(8194, CaseUse::generated),
      between("16000", CaseUse::generated, 16000, INT_MIN, INT_MAX),
      between("random", CaseUse::generated, 20'003, INT_MIN, INT_MAX),
      at_the_ends(270'004, CaseUse::generated),  // more than 1024 blocks of 256
      longer_than_any_grid(),
      scale_model(4, between("simulated_8M", CaseUse::estimated, 8 * mebi, INT_MIN, INT_MAX)),
      timed(1),
      timed(32),
      timed(256),
      {.name = "2G+33",
       .use = CaseUse::benchmark,
       .make = past_int_indices,
       .size = {largest_count, "values"}},
  };
}
