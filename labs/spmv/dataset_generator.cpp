#include <algorithm>
#include <cmath>
#include <numeric>

#include <wb/benchmark.hpp>
#include <wb/dataset.hpp>

#include "tolerance.hpp"

namespace {

using wb::CaseUse;
using wb::Random;
using wb::SparseMatrix;

// A matrix without its values.
using Pattern = std::function<SparseMatrix(Random&)>;

std::vector<float> reference_product(const SparseMatrix& a, const std::vector<float>& x) {
  std::vector<float> y(a.rows);
  for (std::size_t row = 0; row < a.rows; ++row) {
    double sum = 0;
    for (int entry = a.row_starts[row]; entry < a.row_starts[row + 1]; ++entry) {
      sum += static_cast<double>(a.values[entry]) * x[a.column_indices[entry]];
    }
    y[row] = static_cast<float>(sum);
  }
  return y;
}

// A row is cut into as many stretches as it has entries, and each has one at a random place.
SparseMatrix scatter(const std::vector<int>& lengths, std::int64_t columns, Random& random) {
  SparseMatrix a{lengths.size(), static_cast<std::size_t>(columns)};
  a.column_indices.reserve(std::reduce(lengths.begin(), lengths.end()));
  for (const int length : lengths) {
    for (int i = 0; i < length; ++i) {
      a.column_indices.push_back(
          static_cast<int>(random.integer(i * columns / length, (i + 1) * columns / length - 1)));
    }
    a.row_starts.push_back(static_cast<int>(a.entries()));
  }
  return a;
}

// So many rows, each with a length from `shortest` to `longest`.
struct Rows {
  std::size_t count;
  int shortest;
  int longest = shortest;
};

Pattern scattered(int columns, const std::vector<Rows>& groups) {
  return [=](Random& random) {
    std::vector<int> lengths;
    for (const Rows& rows : groups) {
      std::ranges::copy(random.values(rows.count, rows.shortest, rows.longest),
                        std::back_inserter(lengths));
    }
    return scatter(lengths, columns, random);
  };
}

// Rows of eight entries. Those of the first rows lie in a band, and the others anywhere.
SparseMatrix partly_scattered(Random& random) {
  constexpr int rows = 2000, band_rows = 625, length = 8, columns = 200'000;
  SparseMatrix a = scatter(std::vector<int>(rows, length), columns, random);
  for (int entry = 0; entry < band_rows * length; ++entry) {
    a.column_indices[entry] = entry / length + entry % length;
  }
  return a;
}

// As among the pages of the web: the share of rows longer than n falls as n^(-4/3). A fifth of the
// rows are empty, the mean is about 14, and a few rows have a great many entries.
Pattern power_law(int rows) {
  return [=](Random& random) {
    constexpr double scale = 5;
    std::vector<int> lengths(rows);
    for (int& length : lengths) {
      const double root = std::sqrt(1 - random.real(0, 1));  // unlike pow, the same everywhere
      length = static_cast<int>(std::min<double>(scale / (root * std::sqrt(root)) - scale, rows));
    }
    return scatter(lengths, rows, random);
  };
}

// As in a simulation on a 3-D grid: each point is tied to itself and the 26 around it.
Pattern grid(int width, int height, int depth) {
  return [=](Random&) {
    constexpr int around = 27;
    const int points = width * height * depth;
    wb::require_host_memory(std::size_t{around} * points * (sizeof(int) + sizeof(float)));
    SparseMatrix a{static_cast<std::size_t>(points), static_cast<std::size_t>(points)};
    a.column_indices.reserve(around * a.rows);
    for (int point = 0; point < points; ++point) {
      for (int neighbour = 0; neighbour < around; ++neighbour) {
        const int x = point % width + neighbour % 3 - 1;
        const int y = point / width % height + neighbour / 3 % 3 - 1;
        const int z = point / width / height + neighbour / 9 - 1;
        if (std::min({x, y, z}) < 0 || x == width || y == height || z == depth) continue;
        a.column_indices.push_back((z * height + y) * width + x);
      }
      a.row_starts.push_back(static_cast<int>(a.entries()));
    }
    return a;
  };
}

wb::Dataset with_answer(SparseMatrix a, std::vector<float> x) {
  wb::Dataset dataset{{}, wb::as_column(reference_product(a, x))};
  dataset.inputs.emplace_back(std::move(a));
  dataset.inputs.emplace_back(wb::as_column(std::move(x)));
  return dataset;
}

// Small whole numbers add up exactly in any order, so one lost entry shows even in a long row.
wb::Case whole(std::string name, CaseUse use, const Pattern& pattern,
               std::vector<std::string> steps = {}) {
  const auto make = [=](Random& random) {
    const auto draw = [&](std::size_t count) {
      std::vector<float> values(count);
      for (float& value : values) {
        const std::int64_t number = random.integer(-4, 7);
        value = static_cast<float>(number < 0 ? number : number + 1);
      }
      return values;
    };
    SparseMatrix a = pattern(random);
    a.values = draw(a.entries());
    std::vector<float> x = draw(a.columns);
    return with_answer(std::move(a), std::move(x));
  };
  return {.name = std::move(name), .use = use, .make = make, .steps = std::move(steps)};
}

wb::Case real(std::string name, CaseUse use, const Pattern& pattern) {
  return {std::move(name), use, [=](Random& random) {
            SparseMatrix a = pattern(random);
            a.values = random.values(a.entries(), -1.0F, 1.0F);
            std::vector<float> x = random.values(a.columns, -1.0F, 1.0F);
            wb::ElementTolerance tolerance = rounding_of_rows(a, x);
            wb::Dataset dataset = with_answer(std::move(a), std::move(x));
            dataset.element_tolerance = std::move(tolerance);
            return dataset;
          }};
}

wb::Case timed(const std::string& series, const std::string& size, int rows,
               const Pattern& pattern) {
  wb::Case recipe = real(series + "_" + size, CaseUse::benchmark, pattern);
  recipe.series = series;
  recipe.size = {static_cast<double>(rows), "rows"};
  return recipe;
}

wb::Case timed_grid(const std::string& size, int width, int height, int depth) {
  return timed("even", size, width * height * depth, grid(width, height, depth));
}

wb::Case timed_power_law(const std::string& size, int rows) {
  return timed("power_law", size, rows, power_law(rows));
}

wb::Dataset of_the_handout(Random&) {
  const std::vector<wb::SparseEntry> entries{{0, 0, 3}, {0, 2, 1}, {2, 0, 1}, {2, 1, 2},
                                             {2, 2, 4}, {2, 3, 1}, {3, 3, 5}};
  return with_answer(wb::sparse_matrix(4, 4, entries), {1, 2, 3, 4});
}

}  // namespace

std::vector<wb::Case> wb::lab_cases() {
  const std::vector<std::string> all_but_ell{"1_", "2_", "3_", "5_", "6_", "7_", "8_"};
  return {
      {"example", CaseUse::committed, of_the_handout},
      whole("1x1", CaseUse::committed, scattered(1, {{1, 1}})),
      whole("no_entries", CaseUse::committed, scattered(3, {{5, 0}})),
      whole("tall", CaseUse::committed, scattered(3, {{257, 0, 2}})),
      whole("wide", CaseUse::committed, scattered(150, {{1, 31}, {1, 32}, {1, 33}, {1, 129}})),
      whole("grid", CaseUse::generated, grid(13, 11, 9)),
      whole("rows_of_100", CaseUse::generated, scattered(128, {{256, 90, 100}})),
      // Whole blocks' shares of the path hold nothing but the ends of rows.
      whole("empty_stretches", CaseUse::generated,
            scattered(40, {{5000, 0}, {70, 0, 9}, {4500, 0}, {1, 3}, {300, 0}})),
      // The path has 2^10 * 3 * 5 * 7 moves, so that most sizes of tile end with a row and with it.
      whole("round_path", CaseUse::generated, scattered(64, {{3360, 31}}), {"5_", "6_"}),
      whole("long_rows", CaseUse::generated,
            scattered(12'000, {{1, 11'999}, {9000, 0, 2}, {2, 4000, 5000}}), all_but_ell),
      whole("scattered", CaseUse::generated, scattered(1024, {{2000, 8}}), {"7_", "8_"}),
      whole("partly_scattered", CaseUse::generated, partly_scattered, {"7_", "8_"}),
      // Long and empty rows among the scattered ones.
      whole("far_and_long", CaseUse::generated,
            scattered(100'000, {{3, 0}, {2, 3000, 5000}, {900, 0, 3}, {1, 65}, {9, 0}}),
            {"7_", "8_"}),
      real("power_law", CaseUse::generated, power_law(601)),
      scale_model(32, uneven(real("simulated_power_law", CaseUse::estimated, power_law(1 << 17)))),
      scale_model(32, real("simulated_even", CaseUse::estimated, grid(48, 48, 48))),
      timed_grid("32K", 32, 32, 32),
      timed_grid("awkward", 101, 103, 107),
      timed_grid("4M", 160, 160, 160),
      timed_power_law("32K", 1 << 15),
      timed_power_law("awkward", 1'000'003),
      timed_power_law("4M", 1 << 22),
  };
}
