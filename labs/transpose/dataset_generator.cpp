#include <algorithm>

#include <wb/benchmark.hpp>
#include <wb/dataset.hpp>

namespace {

using wb::CaseUse;
using wb::Random;

wb::Dataset with_answer(std::size_t rows, std::size_t columns, std::vector<float> values) {
  // A band of rows at a time, which stays in the cache: the largest case takes seconds, not a
  // minute.
  constexpr std::size_t band_rows = 16;
  std::vector<float> transposed(values.size());
  for (std::size_t top = 0; top < rows; top += band_rows) {
    for (std::size_t column = 0; column < columns; ++column) {
      for (std::size_t row = top; row < std::min(top + band_rows, rows); ++row) {
        transposed[column * rows + row] = values[row * columns + column];
      }
    }
  }
  wb::Dataset dataset{{}, wb::as_array({columns, rows}, std::move(transposed))};
  dataset.inputs.emplace_back(wb::as_array({rows, columns}, std::move(values)));
  return dataset;
}

std::string name_of(std::size_t rows, std::size_t columns) {
  return std::to_string(rows) + "x" + std::to_string(columns);
}

// The value in row 12 and column 3 is 1203, so a misplaced one tells where it came from.
wb::Case labelled(std::size_t rows, std::size_t columns) {
  return {name_of(rows, columns), CaseUse::committed, [=](Random&) {
            std::vector<float> values;
            for (std::size_t row = 0; row < rows; ++row) {
              for (std::size_t column = 0; column < columns; ++column) {
                values.push_back(100 * row + column);
              }
            }
            return with_answer(rows, columns, std::move(values));
          }};
}

wb::Case drawn(std::size_t rows, std::size_t columns, CaseUse use = CaseUse::generated) {
  return {name_of(rows, columns), use, [=](Random& random) {
            wb::require_host_memory(3 * rows * columns * sizeof(float));
            return with_answer(rows, columns, random.values(rows * columns, -1.0F, 1.0F));
          }};
}

wb::Case timed(std::size_t rows, std::size_t columns) {
  wb::Case recipe = drawn(rows, columns, CaseUse::benchmark);
  recipe.size = {static_cast<double>(rows * columns), "values"};
  return recipe;
}

wb::Case estimated(std::size_t side) {
  wb::Case recipe = drawn(side, side, CaseUse::estimated);
  recipe.name = "simulated_" + recipe.name;
  return recipe;
}

}  // namespace

std::vector<wb::Case> wb::lab_cases() {
  return {
      labelled(1, 1),
      labelled(2, 3),
      labelled(1, 70),
      labelled(70, 1),
      labelled(32, 32),
      labelled(33, 31),
      // Vectors of four fit the rows of both matrices, of the input, of the output, and of neither.
      drawn(132, 200),
      drawn(67, 260),
      drawn(196, 70),
      drawn(255, 129),
      drawn(128, 384),
      // Rows of the output begin at every place in a sector.
      drawn(515, 129),
      scale_model(16, estimated(2048)),
      timed(1024, 1024),
      timed(8192, 8192),
      timed(10'001, 12'007),
      timed(16'384, 16'384),
  };
}
