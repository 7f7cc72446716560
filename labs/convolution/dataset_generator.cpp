#include <cmath>
#include <string>
#include <utility>

#include <wb/dataset.hpp>

#include "reference.hpp"

namespace {

using wb::CaseUse;
using wb::Random;

struct Size {
  std::size_t rows;
  std::size_t columns;
  std::size_t mask_width;

  std::string of_matrix() const { return std::to_string(rows) + "x" + std::to_string(columns); }
  std::string name() const { return of_matrix() + "_m" + std::to_string(mask_width); }
};

wb::Dataset with_answer(Size size, std::vector<float> values, std::vector<float> weights) {
  Matrix input = wb::as_array({size.rows, size.columns}, std::move(values));
  Matrix mask = wb::as_array({size.mask_width, size.mask_width}, std::move(weights));
  wb::Dataset dataset{{},
                      reference_convolution(input, mask),
                      rounding_of_sum(mask),
                      rounding_of_terms(input, mask)};
  dataset.inputs.emplace_back(std::move(input));
  dataset.inputs.emplace_back(std::move(mask));
  return dataset;
}

// Single digits: a student can follow the sums by hand, and no order of adding rounds them.
wb::Case whole_numbers(Size size) {
  return {size.name(), CaseUse::committed, [=](Random& random) {
            const auto digits = [&](std::size_t count, int lowest) {
              const std::vector<int> drawn = random.values(count, lowest, 9);
              return std::vector<float>(drawn.begin(), drawn.end());
            };
            std::vector<float> values = digits(size.rows * size.columns, 1);
            wb::Dataset dataset =
                with_answer(size, std::move(values), digits(size.mask_width * size.mask_width, -9));
            dataset.tolerance = {};
            dataset.element_tolerance = {};
            return dataset;
          }};
}

wb::Case fractions(Size size, CaseUse use, float lowest) {
  return {size.name(), use, [=](Random& random) {
            std::vector<float> values = random.values(size.rows * size.columns, lowest, 1.0F);
            return with_answer(size, std::move(values),
                               random.values(size.mask_width * size.mask_width, lowest, 1.0F));
          }};
}

wb::Case checked(Size size) {
  return fractions(size, CaseUse::generated, -1);
}

// Each row is a quarter of the one above, so one tolerance for all would pass anything in the last.
wb::Dataset fading(Random& random) {
  constexpr Size size{40, 23, 3};
  std::vector<float> values = random.values(size.rows * size.columns, -1e12F, 1e12F);
  for (std::size_t i = 0; i < values.size(); ++i) {
    values[i] = std::ldexp(values[i], -2 * static_cast<int>(i / size.columns));
  }
  return with_answer(size, std::move(values),
                     random.values(size.mask_width * size.mask_width, -1.0F, 1.0F));
}

// For a picture: a disc that overlaps a square, and a mask that finds their upright edges.
wb::Dataset shapes(Random& /*random*/) {
  constexpr Size size{120, 160, 3};
  std::vector<float> values;
  for (int y = 0; y < int{size.rows}; ++y) {
    for (int x = 0; x < int{size.columns}; ++x) {
      const bool in_square = std::abs(x - 58) < 36 && std::abs(y - 50) < 36;
      const bool in_disc = (x - 102) * (x - 102) + (y - 70) * (y - 70) < 38 * 38;
      values.push_back(in_disc ? 255 : in_square ? 128 : 0);
    }
  }
  return with_answer(size, std::move(values), {-1, 0, 1, -2, 0, 2, -1, 0, 1});
}

// As in the blur of a photo, no term is negative.
wb::Case timed(Size size) {
  wb::Case benchmark = fractions(size, CaseUse::benchmark, 0);
  benchmark.series = size.of_matrix();
  benchmark.size = {static_cast<double>(size.mask_width), "mask width"};
  return benchmark;
}

}  // namespace

std::vector<wb::Case> wb::lab_cases() {
  Case simulated = scale_model(6, fractions({1201, 1601, 5}, CaseUse::estimated, 0));
  simulated.name = "simulated_" + simulated.name;
  return {
      whole_numbers({1, 1, 3}),
      whole_numbers({4, 5, 3}),
      whole_numbers({8, 32, 5}),
      whole_numbers({9, 33, 1}),
      whole_numbers({1, 70, 9}),
      whole_numbers({70, 1, 11}),
      whole_numbers({6, 7, 15}),  // the mask is larger than the matrix
      {"fading", CaseUse::generated, fading},
      {"shapes", CaseUse::generated, shapes},
      checked({67, 131, 5}),
      checked({64, 256, 7}),
      checked({19, 134, 13}),
      checked({70, 36, 15}),
      simulated,
      timed({512, 512, 5}),
      timed({4001, 3001, 5}),
      timed({8192, 8192, 3}),
      timed({8192, 8192, 5}),
      timed({8192, 8192, 9}),
      timed({8192, 8192, 15}),
      timed({4'200'000, 7, 5}),  // more than 65535 tiles of 64 rows
  };
}
