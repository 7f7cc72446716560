// How far a right answer may lie from the reference.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include <wb/compare.hpp>

// No partial sum of an element of A B exceeds the length of its row of A times that of its column
// of B. Each of the K additions rounds by epsilon of that at most, and since the errors go both
// ways they grow with the root of K. Integers that all fit the mantissa do not round at all.
template <class T>
wb::Tolerance product_tolerance(const wb::Table<T>& a, const wb::Table<T>& b) {
  bool all_integers = true;
  const auto longest = [&](const wb::Table<T>& matrix, bool of_rows) {
    std::vector<double> squares(of_rows ? matrix.rows : matrix.columns);
    for (std::size_t row = 0; row < matrix.rows; ++row) {
      for (std::size_t column = 0; column < matrix.columns; ++column) {
        const double value = matrix.values[row * matrix.columns + column];
        all_integers = all_integers && value == std::trunc(value);
        if (std::isfinite(value)) squares[of_rows ? row : column] += value * value;
      }
    }
    return std::sqrt(std::ranges::max(squares));
  };
  const double largest_sum = longest(a, true) * longest(b, false);
  constexpr double epsilon = std::numeric_limits<T>::epsilon();
  if (!std::isfinite(largest_sum) || (all_integers && largest_sum <= 2 / epsilon)) return {};
  return {.absolute = 2 * epsilon * std::sqrt(static_cast<double>(a.columns)) * largest_sum};
}
