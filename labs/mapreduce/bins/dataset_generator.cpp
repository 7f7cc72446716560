// The samples of a case are whole numbers of some step, such as 0.1, so that the reference finds
// each one's bin exactly, in integers.
#include <algorithm>

#include <fmt/format.h>
#include <wb/dataset.hpp>

namespace {

using wb::CaseUse;

constexpr std::int64_t billion = 1'000'000'000;

struct Recipe {
  std::size_t count;
  std::int64_t bins;
  std::int64_t low;   // of the bins, in steps
  std::int64_t high;  // likewise
  double steps_per_unit = 1;
  std::int64_t beyond = 0;  // how far samples go below and above the bins; -1: not up to `high`
  int percent_alike = 0;    // of the samples lie in one bin
  std::vector<std::string> arguments = {};
};

template <class T>
wb::Dataset make(const Recipe& recipe, wb::Random& random) {
  const std::int64_t width = recipe.high - recipe.low;
  const std::int64_t lowest = recipe.low - std::max<std::int64_t>(0, recipe.beyond);
  std::vector<T> samples(recipe.count);
  std::vector<std::int64_t> counts(recipe.bins);
  for (T& sample : samples) {
    std::int64_t steps = random.integer(lowest, recipe.high + recipe.beyond);
    if (recipe.percent_alike > 0 && random.integer(0, 99) < recipe.percent_alike) {
      steps = recipe.low + (steps - lowest) / recipe.bins;
    }
    sample = static_cast<T>(steps / recipe.steps_per_unit);
    ++counts[std::clamp<std::int64_t>((steps - recipe.low) * recipe.bins / width, 0,
                                      recipe.bins - 1)];
  }
  wb::Dataset dataset{{}, wb::as_column(std::move(counts))};
  dataset.inputs.emplace_back(wb::as_column(std::move(samples)));
  return dataset;
}

template <class T>
wb::Case case_of(const std::string& name, CaseUse use, const Recipe& recipe) {
  std::vector<std::string> arguments{
      "--bins", std::to_string(recipe.bins),
      "--min",  fmt::format("{}", recipe.low / recipe.steps_per_unit),
      "--max",  fmt::format("{}", recipe.high / recipe.steps_per_unit),
      "--as",   wb::type_of(wb::Table<T>())};
  arguments.insert(arguments.end(), recipe.arguments.begin(), recipe.arguments.end());
  return {name, use, [=](wb::Random& random) { return make<T>(recipe, random); }, arguments};
}

wb::Case growing_integers(const std::string& name, std::size_t count) {
  wb::Case recipe = case_of<int>(name, CaseUse::benchmark, {count, 10, 0, billion, 1, -1});
  recipe.series = "int32";
  recipe.size = {static_cast<double>(count), "values"};
  return recipe;
}

}  // namespace

std::vector<wb::Case> wb::lab_cases() {
  constexpr std::size_t large = 100'000'000;
  constexpr std::int64_t mebi = 1 << 20;
  constexpr CaseUse committed = CaseUse::committed;
  constexpr CaseUse generated = CaseUse::generated;
  constexpr CaseUse benchmark = CaseUse::benchmark;
  return {
      case_of<int>("1", committed, {1, 10, 0, 100}),
      case_of<int>("one_bin", committed, {33, 1, -5, 5}),
      case_of<int>("on_the_edges", committed, {511, 10, 0, 490}),
      case_of<int>("every_value_an_edge", committed, {513, 49, 0, 49}),
      case_of<double>("tenths", committed, {200, 12, -5, 7, 10}),
      case_of<double>("beyond_the_range", committed, {200, 7, -350, 350, 100, 400}),
      case_of<int>("widest_integers", committed, {100, 5, -2 * billion, 2 * billion}),
      case_of<float>("in_chunks", generated,
                     {9001, 10, 0, 640, 64, 0, 0, {"--device-memory", "40000"}}),
      case_of<float>("nearly_all_alike", generated, {8193, 10, 0, 640, 64, 0, 99}),
      case_of<int>("50000", generated, {50'000, 10, 0, billion, 1, 0, 0, {"--threads", "3"}}),
      case_of<double>("many_bins", generated,
                      {5000, 40'000, 0, 120'000, 1000, 0, 50, {"--no-chart"}}),
      growing_integers("int32_1e7", large / 10),
      growing_integers("int32_1e8", large),
      scale_model(25, case_of<int>("simulated_4e6", CaseUse::estimated,
                                   {4'000'000, 10, 0, billion, 1, -1})),
      // CUB is faster where a value times the number of bins fits 32 bits.
      case_of<int>("int32_1e8_narrow", benchmark, {large, 10, 0, 1000, 1, -1}),
      case_of<int>("int32_1e8_skewed", benchmark, {large, 10, 0, billion, 1, -1, 99}),
      case_of<float>("float32_1e8", benchmark, {large, 10, 0, 10 * mebi, mebi, -1}),
      case_of<float>("float32_1e8_skewed", benchmark, {large, 10, 0, 10 * mebi, mebi, -1, 99}),
      case_of<double>("float64_1e8", benchmark, {large, 10, 0, 10 * mebi, mebi, -1}),
  };
}
