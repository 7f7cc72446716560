#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include <wb/benchmark.hpp>
#include <wb/dataset.hpp>

#include "tolerance.hpp"

namespace {

using wb::BFloat16;
using wb::CaseUse;
using wb::Random;
using wb::Table;

constexpr std::array hopper_steps{"08_", "09_", "10_", "11_", "12_", "13_"};

struct Shape {
  std::size_t rows;
  std::size_t depth;
  std::size_t columns;
};

template <class Factor>
Table<double> reference_product(const Table<Factor>& a, const Table<Factor>& b) {
  const Table<double> right = wb::converted<double>(b);
  Table<double> c{a.rows, b.columns, std::vector<double>(a.rows * b.columns)};
  for (std::size_t row = 0; row < a.rows; ++row) {
    for (std::size_t k = 0; k < a.columns; ++k) {
      const double factor = +a.values[row * a.columns + k];
      for (std::size_t column = 0; column < b.columns; ++column) {
        c.values[row * c.columns + column] += factor * right.values[k * c.columns + column];
      }
    }
  }
  return c;
}

template <class Factor>
wb::Dataset as_dataset(Table<Factor> a, Table<Factor> b, Table<SumOf<Factor>> c,
                       const ProductTolerance& tolerance) {
  wb::Dataset dataset{{}, std::move(c), tolerance.of_all, tolerance.of_element};
  dataset.inputs.emplace_back(std::move(a));
  dataset.inputs.emplace_back(std::move(b));
  return dataset;
}

template <class Factor>
wb::Dataset with_answer(const Table<Factor>& a, const Table<Factor>& b,
                        const ProductTolerance& tolerance) {
  return as_dataset(a, b, wb::converted<SumOf<Factor>>(reference_product(a, b)), tolerance);
}

template <class Factor>
Table<Factor> random_matrix(Random& random, std::size_t rows, std::size_t columns, double low,
                            double high) {
  constexpr double least_normal_fp16 = 0x1p-14;  // a T4 gets bf16 values as fp16
  Table<double> matrix{rows, columns, random.values(rows * columns, low, high)};
  for (double& value : matrix.values) {
    if (std::is_same_v<Factor, BFloat16> && std::abs(value) < least_normal_fp16) value = 0;
    value *= 1 - 0x1p-30 / 3;  // a draw has 32 bits, and this fills a double's others
  }
  return wb::converted<Factor>(matrix);
}

// A large product whose answer is quick to know. Each row of A is one of 61 random rows times a
// signed power of two, which rounds nothing, and each column of B likewise one of 67.
template <class Factor>
wb::Dataset large_product(Random& random, Shape shape) {
  const auto [rows, depth, columns] = shape;
  wb::require_host_memory(3 * (rows * depth + depth * columns) * sizeof(Factor) +
                          3 * rows * columns * sizeof(SumOf<Factor>));
  const auto few_rows = random_matrix<Factor>(random, 61, depth, -1, 1);
  const auto few_columns = random_matrix<Factor>(random, depth, 67, -1, 1);
  const auto draw_scales = [&](std::size_t count) {
    std::vector<double> scales(count);
    for (double& scale : scales) scale = 1 << random.integer(0, 2);
    for (double& scale : scales) scale = random.bits() % 2 == 0 ? scale : -scale;
    return scales;
  };
  const std::vector<double> row_scales = draw_scales(rows);
  const std::vector<double> column_scales = draw_scales(columns);
  const std::vector<double> ones(depth, 1);

  const auto enlarge = []<class T>(const Table<T>& few, const std::vector<double>& by_row,
                                   const std::vector<double>& by_column) {
    Table<T> large{by_row.size(), by_column.size(), {}};
    large.values.reserve(large.rows * large.columns);
    for (std::size_t row = 0; row < large.rows; ++row) {
      const T* model = &few.values[row % few.rows * few.columns];
      for (std::size_t column = 0; column < large.columns; ++column) {
        large.values.emplace_back(by_row[row] * by_column[column] * model[column % few.columns]);
      }
    }
    return large;
  };
  const auto few_sums = wb::converted<SumOf<Factor>>(reference_product(few_rows, few_columns));
  ProductTolerance tolerance = product_tolerance(few_rows, few_columns);
  std::vector<double> few_bounds(few_sums.values.size());
  for (std::size_t i = 0; i < few_bounds.size(); ++i) few_bounds[i] = tolerance.of_element(i);
  tolerance.of_element = [=](std::size_t index) {
    const std::size_t row = index / shape.columns;
    const std::size_t column = index % shape.columns;
    return std::abs(row_scales[row] * column_scales[column]) *
           few_bounds[row % few_sums.rows * few_sums.columns + column % few_sums.columns];
  };
  return as_dataset(enlarge(few_rows, row_scales, ones), enlarge(few_columns, ones, column_scales),
                    enlarge(few_sums, row_scales, column_scales), tolerance);
}

std::string name_of(Shape shape) {
  return std::to_string(shape.rows) + "x" + std::to_string(shape.depth) + "x" +
         std::to_string(shape.columns);
}

template <class Factor>
wb::Case for_precision(const std::string& name, CaseUse use,
                       std::function<wb::Dataset(Random&)> make) {
  const std::string precision = precision_name<Factor>;
  std::vector<std::string> bf16_steps{"01_", "02_", "03_", "04_", "05_"};
  bf16_steps.insert(bf16_steps.end(), hopper_steps.begin(), hopper_steps.end());
  return {.name = (use == CaseUse::estimated ? "simulated_" : "") + precision + "_" + name,
          .use = use,
          .make = std::move(make),
          .arguments = {"--precision", precision},
          .steps = precision == "bf16" ? bf16_steps : std::vector{precision}};
}

// The values of A are `scale` times as large as those of B.
template <class Factor>
wb::Case drawn(CaseUse use, Shape shape, const std::string& kind = "", double low = -1,
               double scale = 1) {
  return for_precision<Factor>(kind + name_of(shape), use, [=](Random& random) {
    const auto a = random_matrix<Factor>(random, shape.rows, shape.depth, low * scale, scale);
    const auto b = random_matrix<Factor>(random, shape.depth, shape.columns, low, 1);
    return with_answer(a, b, product_tolerance(a, b));
  });
}

// No term cancels another, so an error that always goes one way piles up.
template <class Factor>
wb::Case positive(Shape shape) {
  return drawn<Factor>(CaseUse::generated, shape, "positive_", 0);
}

// One factor is the identity and the other counts up from 0, so a wrong value tells where it came
// from. Nothing rounds.
wb::Case labelled(bool labels_a) {
  return for_precision<BFloat16>(
      labels_a ? "labelled_a" : "labelled_b", CaseUse::committed, [=](Random&) {
        constexpr std::size_t side = 16;
        Table<float> labels{side, side, std::vector<float>(side * side)};
        Table<float> identity = labels;
        std::iota(labels.values.begin(), labels.values.end(), 0.0F);
        for (std::size_t i = 0; i < side; ++i) identity.values[i * side + i] = 1;
        return with_answer(wb::converted<BFloat16>(labels_a ? labels : identity),
                           wb::converted<BFloat16>(labels_a ? identity : labels), {});
      });
}

template <class Factor>
wb::Case square(CaseUse use, std::size_t side) {
  return for_precision<Factor>(std::to_string(side), use, [=](Random& random) {
    return large_product<Factor>(random, {side, side, side});
  });
}

template <class Factor>
void add_benchmarks(std::vector<wb::Case>& cases, std::size_t simulated_side) {
  const auto times_smaller = static_cast<unsigned>(4096 * 4096 / simulated_side / simulated_side);
  cases.push_back(
      wb::scale_model(times_smaller, square<Factor>(CaseUse::estimated, simulated_side)));
  for (const std::size_t side : {1024, 4096, 4099, 8192}) {
    wb::Case& timed = cases.emplace_back(square<Factor>(CaseUse::benchmark, side));
    timed.series = precision_name<Factor>;
    timed.size = {static_cast<double>(side), "side of the matrices"};
  }
}

}  // namespace

std::vector<wb::Case> wb::lab_cases() {
  // More rows of tiles than one band has.
  Case tall = drawn<BFloat16>(CaseUse::generated, {1100, 5, 130});
  tall.steps = {"05_"};
  // More large tiles than an H100 has multiprocessors, with an odd number of rows of them.
  constexpr Shape huge{8500, 70, 260};
  Case many_tiles = for_precision<BFloat16>(name_of(huge), CaseUse::generated, [=](Random& random) {
    return large_product<BFloat16>(random, huge);
  });
  many_tiles.steps = {hopper_steps.begin(), hopper_steps.end()};
  std::vector<Case> cases = {
      drawn<BFloat16>(CaseUse::committed, {1, 1, 1}),
      labelled(true),
      labelled(false),
      drawn<BFloat16>(CaseUse::committed, {17, 33, 9}),
      drawn<BFloat16>(CaseUse::generated, {130, 270, 150}),
      drawn<BFloat16>(CaseUse::generated, {256, 128, 256}),
      positive<BFloat16>({3, 700, 5}),
      tall,
      many_tiles,

      drawn<double>(CaseUse::committed, {1, 1, 1}),
      drawn<double>(CaseUse::committed, {9, 7, 11}),
      drawn<double>(CaseUse::generated, {130, 70, 150}),
      drawn<double>(CaseUse::generated, {128, 64, 128}),

      drawn<float>(CaseUse::committed, {1, 1, 1}),
      drawn<float>(CaseUse::committed, {9, 7, 11}),
      drawn<float>(CaseUse::committed, {5, 3, 4}, "huge_", -1, 1e30),
      drawn<float>(CaseUse::committed, {5, 3, 4}, "tiny_", -1, 1e-25),
      drawn<float>(CaseUse::generated, {130, 135, 70}),
      drawn<float>(CaseUse::generated, {128, 64, 128}),
      positive<float>({3, 2000, 5}),
  };
  add_benchmarks<BFloat16>(cases, 768);
  add_benchmarks<double>(cases, 512);
  add_benchmarks<float>(cases, 512);
  return cases;
}
