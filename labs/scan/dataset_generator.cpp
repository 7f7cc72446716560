#include <climits>

#include <wb/benchmark.hpp>
#include <wb/dataset.hpp>

namespace {

using wb::CaseUse;
using wb::Random;

constexpr std::size_t mebi = 1 << 20;

enum class Kind { inclusive, exclusive };

wb::Dataset with_answer(std::vector<int> values, Kind kind) {
  std::vector<int> sums;
  sums.reserve(values.size());
  unsigned before = 0;
  for (const int value : values) {
    const unsigned after = before + static_cast<unsigned>(value);
    sums.push_back(static_cast<int>(kind == Kind::exclusive ? before : after));
    before = after;
  }
  wb::Dataset dataset{{}, wb::as_column(std::move(sums))};
  dataset.inputs.emplace_back(wb::as_column(std::move(values)));
  return dataset;
}

wb::Case between(std::string name, CaseUse use, std::size_t count, int low, int high, Kind kind) {
  wb::Case recipe{std::move(name), use, [=](Random& random) {
                    wb::require_host_memory(3 * count * sizeof(int));
                    return with_answer(random.values(count, low, high), kind);
                  }};
  if (kind == Kind::exclusive) {
    recipe.name += "_exclusive";
    recipe.arguments = {"--exclusive"};
  }
  return recipe;
}

// Sums that can be checked by eye. No value is 0, so each one that is dropped shows.
wb::Case digits(std::size_t count, Kind kind = Kind::inclusive) {
  return between(std::to_string(count), CaseUse::committed, count, 1, 9, kind);
}

wb::Case any_ints(std::size_t count, Kind kind = Kind::inclusive,
                  std::vector<std::string> steps = {}) {
  wb::Case recipe =
      between(std::to_string(count), CaseUse::generated, count, INT_MIN, INT_MAX, kind);
  recipe.steps = std::move(steps);
  return recipe;
}

wb::Case timed(std::string name, std::size_t count) {
  wb::Case recipe =
      between(std::move(name), CaseUse::benchmark, count, INT_MIN, INT_MAX, Kind::inclusive);
  recipe.size = {static_cast<double>(count), "values"};
  return recipe;
}

}  // namespace

std::vector<wb::Case> wb::lab_cases() {
  return {
      digits(1),
      digits(1, Kind::exclusive),
      digits(8),
      digits(8, Kind::exclusive),
      digits(33),
      digits(256),
      digits(515),
      between("negative", CaseUse::committed, 70, -1000, -1, Kind::inclusive),
      between("wrapping", CaseUse::committed, 70, INT_MAX / 2, INT_MAX, Kind::inclusive),
      any_ints(16'384),
      any_ints(66'002, Kind::exclusive),  // the totals of tiles of 256 fill more than a tile
      any_ints(150'001, Kind::inclusive, {"3_", "4_", "5_", "6_"}),
      any_ints(850'003, Kind::inclusive, {"6_"}),  // more large tiles than a warp has lanes
      scale_model(16, between("simulated_2M", CaseUse::estimated, 2 * mebi, INT_MIN, INT_MAX,
                              Kind::inclusive)),
      timed("1M", mebi),
      timed("32M", 32 * mebi),
      timed("100000007", 100'000'007),
      timed("256M", 256 * mebi),
  };
}
