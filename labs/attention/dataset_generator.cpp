#include <array>
#include <memory>

#include <wb/benchmark.hpp>
#include <wb/dataset.hpp>

#include "reference.hpp"

namespace {

using wb::CaseUse;
using wb::Random;

enum Input { query, key, value };
enum Mask { full, causal };

// Gives one number of an input, from its row within the head and its column.
using Draw = double (*)(Random&, Input, std::size_t row, std::size_t column);

// The variance is about 1, and so is that of the scores.
double ordinary(Random& random, Input, std::size_t, std::size_t) {
  return random.real(-1.75, 1.75);
}

// The handout's: the last query has the scores 0, 1 and 2, and the values are 10, 20 and 30.
double example(Random&, Input input, std::size_t row, std::size_t column) {
  const std::array<std::size_t, 3> first_columns{4 * row, row, 10 * (row + 1)};
  return column == 0 ? static_cast<double>(first_columns[input]) : 0;
}

// Scores in the hundreds. Their exponentials overflow, and a half keeps too few of their digits.
double large_scores(Random& random, Input input, std::size_t, std::size_t) {
  return input == value ? random.real(-1, 1) : random.real(-16, 16);
}

// Scores of about -18,000, which lose to a maximum that starts at 0, or to a mask of -10,000.
double low_scores(Random& random, Input input, std::size_t, std::size_t) {
  const std::array<double, 3> centres{40, -40, 0};
  return centres[input] + random.real(-1, 1);
}

// After the first key, each has a weight of e^-12. They add up to something in a float, but even a
// whole tile of them is lost when it is added to a half.
double faint_tail(Random& random, Input input, std::size_t row, std::size_t column) {
  if (input == value) return random.real(1, 2);
  if (column > 0) return 0;
  return input == query ? 8 : row == 0 ? 12 : random.real(-0.1, 0.1);
}

wb::Dataset with_answer(const wb::Extents& shape, Mask mask, Draw draw, Random& random) {
  const std::size_t length = shape[2];
  const std::size_t size = shape[3];
  std::array<Halves, 3> inputs;
  for (const Input input : {query, key, value}) {
    std::vector<wb::Float16> numbers(wb::count_of(shape));
    for (std::size_t i = 0; i < numbers.size(); ++i) {
      numbers[i] = wb::Float16(draw(random, input, i / size % length, i % size));
    }
    inputs[input] = wb::as_array(shape, std::move(numbers));
  }

  std::vector<float> expected;
  const auto tolerances = std::make_shared<std::vector<float>>();
  for (std::size_t index = 0; index < shape[0] * shape[1]; ++index) {
    const Head head = head_of(inputs[query], inputs[key], inputs[value], index);
    for (std::size_t row = 0; row < length; ++row) {
      const ExactRow exact = reference_row(head, row, mask == causal);
      expected.insert(expected.end(), exact.values.begin(), exact.values.end());
      tolerances->insert(tolerances->end(), exact.tolerances.begin(), exact.tolerances.end());
    }
  }
  return {{inputs[query], inputs[key], inputs[value]},
          wb::as_array(shape, std::move(expected)),
          {},
          [tolerances](std::size_t index) { return (*tolerances)[index]; }};
}

// The reference would take minutes for all heads of a benchmark. So head h is the first with its
// columns rotated by h, which keeps the scores and rotates the result.
wb::Dataset from_one_head(const wb::Extents& shape, Mask mask, Random& random) {
  constexpr std::size_t bytes_of_a_place = 3 * sizeof(wb::Float16) + 2 * sizeof(float);
  wb::require_host_memory(wb::count_of(shape) * bytes_of_a_place);
  const wb::Dataset first = with_answer({1, 1, shape[2], shape[3]}, mask, ordinary, random);
  const auto source_of = [size = shape[3], count = shape[2] * shape[3]](std::size_t index) {
    return index % count / size * size + (index + index / count) % size;
  };
  const auto spread = [&]<class T>(const wb::Array<T>& head) {
    std::vector<T> numbers(wb::count_of(shape));
    for (std::size_t i = 0; i < numbers.size(); ++i) numbers[i] = head.values[source_of(i)];
    return wb::as_array(shape, std::move(numbers));
  };

  wb::Dataset all{{}, spread(std::get<wb::Array<float>>(first.expected))};
  for (const wb::Data& input : first.inputs)
    all.inputs.emplace_back(spread(std::get<Halves>(input)));
  all.element_tolerance = [source_of, of_first = first.element_tolerance](std::size_t index) {
    return of_first(source_of(index));
  };
  return all;
}

// Without a name of its own, a case is called after its shape.
wb::Case recipe_for(CaseUse use, const wb::Extents& shape, Mask mask, std::string name = "") {
  if (name.empty()) {
    for (const std::size_t extent : shape) name += std::to_string(extent) + 'x';
    name.pop_back();
  }
  if (mask == causal) return {name + "_causal", use, {}, {"--causal"}};
  return {name, use, {}};
}

wb::Case checked(CaseUse use, const wb::Extents& shape, Mask mask, Draw draw = ordinary,
                 const char* name = "") {
  wb::Case recipe = recipe_for(use, shape, mask, name);
  recipe.make = [=](Random& random) { return with_answer(shape, mask, draw, random); };
  return recipe;
}

wb::Case timed(CaseUse use, const wb::Extents& shape, Mask mask) {
  wb::Case recipe = recipe_for(use, shape, mask);
  if (use == CaseUse::estimated) recipe.name = "simulated_" + recipe.name;
  recipe.make = [=](Random& random) { return from_one_head(shape, mask, random); };
  recipe.size = {static_cast<double>(shape[2]), "length"};
  return recipe;
}

wb::Case only_for(std::vector<std::string> steps, wb::Case recipe) {
  recipe.steps = std::move(steps);
  return recipe;
}

}  // namespace

std::vector<wb::Case> wb::lab_cases() {
  return {
      checked(CaseUse::committed, {1, 1, 1, 64}, full),
      checked(CaseUse::committed, {1, 1, 3, 64}, causal, example, "example"),
      checked(CaseUse::committed, {1, 2, 2, 128}, full),
      checked(CaseUse::generated, {2, 9, 17, 128}, causal),
      checked(CaseUse::generated, {1, 2, 65, 64}, full),
      checked(CaseUse::generated, {1, 1, 131, 128}, full),
      checked(CaseUse::generated, {2, 1, 193, 64}, causal),
      checked(CaseUse::generated, {1, 1, 256, 64}, full),
      only_for({"5_", "6_"}, checked(CaseUse::generated, {1, 1, 512, 64}, causal)),
      checked(CaseUse::generated, {1, 1, 140, 64}, full, large_scores, "large_scores"),
      checked(CaseUse::generated, {1, 1, 70, 128}, causal, low_scores, "low_scores"),
      checked(CaseUse::generated, {1, 1, 450, 64}, causal, faint_tail, "faint_tail"),
      scale_model(31, timed(CaseUse::estimated, {6, 11, 256, 64}, causal)),
      timed(CaseUse::benchmark, {1, 8, 512, 64}, full),
      timed(CaseUse::benchmark, {3, 12, 3001, 64}, causal),
      timed(CaseUse::benchmark, {4, 16, 4096, 128}, full),
      timed(CaseUse::benchmark, {4, 16, 4096, 128}, causal),
  };
}
