#include <algorithm>
#include <cmath>
#include <limits>

#include <wb/benchmark.hpp>
#include <wb/dataset.hpp>

#include "tolerance.hpp"

namespace {

using wb::CaseUse;
using wb::Random;

constexpr float masked = -std::numeric_limits<float>::infinity();

std::vector<float> reference_softmax(const std::vector<float>& logits, std::size_t columns) {
  std::vector<float> result(logits.size());
  std::vector<double> terms(columns);
  for (std::size_t start = 0; start < logits.size(); start += columns) {
    const float* row = &logits[start];
    const double largest = *std::max_element(row, row + columns);
    if (largest == masked) continue;
    double sum = 0;
    for (std::size_t i = 0; i < columns; ++i) sum += terms[i] = std::exp(row[i] - largest);
    for (std::size_t i = 0; i < columns; ++i)
      result[start + i] = static_cast<float>(terms[i] / sum);
  }
  return result;
}

wb::Dataset with_answer(std::size_t columns, std::vector<float> logits) {
  const wb::Extents extents{logits.size() / columns, columns};
  wb::Dataset dataset{
      {}, wb::as_array(extents, reference_softmax(logits, columns)), softmax_tolerance(columns)};
  dataset.inputs.emplace_back(wb::as_array(extents, std::move(logits)));
  return dataset;
}

wb::Case written(const char* name, std::size_t columns, const std::vector<float>& logits) {
  return {name, CaseUse::committed, [=](Random&) { return with_answer(columns, logits); }};
}

std::string name_of(std::size_t rows, std::size_t columns) {
  return std::to_string(rows) + "x" + std::to_string(columns);
}

wb::Case drawn(std::size_t rows, std::size_t columns, CaseUse use = CaseUse::generated) {
  return {name_of(rows, columns), use, [=](Random& random) {
            wb::require_host_memory(3 * rows * columns * sizeof(float));
            return with_answer(columns, random.values(rows * columns, -8.0F, 8.0F));
          }};
}

// In a long row, one logit that a sum has missed would hide in the tolerance. So one outweighs all
// the rest: the first in the first row, and later ones in later rows, up to the very last.
wb::Case peaked(std::size_t rows, std::size_t columns) {
  return {name_of(rows, columns), CaseUse::generated, [=](Random& random) {
            std::vector<float> logits = random.values(rows * columns, -4.0F, 4.0F);
            for (std::size_t row = 0; row < rows; ++row) {
              logits[row * columns + row * (columns - 1) / (rows - 1)] = 14;
            }
            return with_answer(columns, std::move(logits));
          }};
}

// Rows that are long enough for many threads, each with another kind of trouble.
wb::Dataset hard_rows(Random& random) {
  constexpr int columns = 1500;
  std::vector<float> logits;
  const auto add_row = [&](const auto& logit_at) {
    for (int i = 0; i < columns; ++i) logits.push_back(logit_at(i, random.real(-4, 4)));
  };
  add_row([](int, double noise) { return 10'000 + noise; });
  add_row([](int, double noise) { return -10'000 + noise; });
  add_row([](int, double noise) { return 1e30 * noise; });
  add_row([](int i, double) { return i / 8.0; });  // the maximum keeps changing
  add_row([](int i, double noise) { return i < 1200 ? masked : noise; });
  add_row([](int i, double noise) { return i % 2 == 0 ? masked : noise - 500; });
  add_row([](int i, double noise) { return i > 0 ? masked : noise; });
  add_row([](int, double) { return masked; });
  return with_answer(columns, std::move(logits));
}

// A speed mark by estimate takes the simulated case of its own series.
const char* series_of(std::size_t columns) {
  return columns > 32'768 ? "long_rows" : "short_rows";
}

wb::Case timed(std::size_t rows, std::size_t columns) {
  wb::Case recipe = drawn(rows, columns, CaseUse::benchmark);
  recipe.series = series_of(columns);
  recipe.size = {static_cast<double>(columns), "columns"};
  return recipe;
}

wb::Case estimated(std::size_t rows, std::size_t columns) {
  wb::Case recipe = drawn(rows, columns, CaseUse::estimated);
  recipe.series = series_of(columns);
  recipe.name = "simulated_" + recipe.name;
  return recipe;
}

}  // namespace

std::vector<wb::Case> wb::lab_cases() {
  return {
      written("example", 3, {1, 2, 3, 1001, 1002, 1003, 2, masked, 2}),
      written("one_column", 1, {5, -200, masked}),
      written("extremes", 2,
              {FLT_MAX, -FLT_MAX, -FLT_MAX, -FLT_MAX, masked, -FLT_MAX, masked, masked, 0, -100}),
      drawn(3, 33, CaseUse::committed),
      drawn(1100, 10),
      drawn(5, 1025),
      drawn(16, 2048),
      {"hard_rows", CaseUse::generated, hard_rows},
      // Too long for a block's registers; and then for its shared memory as well.
      peaked(3, 45'000),
      peaked(2, 100'003),
      scale_model(16, estimated(1024, 4096)),
      scale_model(16, estimated(132, 65'536)),
      timed(512, 1000),
      timed(65'536, 1024),
      timed(16'384, 4096),
      timed(8192, 16'384),
      timed(2500, 50'257),
      timed(2048, 65'536),
  };
}
