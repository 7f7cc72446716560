// Two sums, for the even and the odd terms, straight from B's column.
#include "matmul.hpp"

template <class T>
static void multiply(const Product<T>& product) {
  const auto [a, b, c, rows, depth, columns] = product;
  for (std::size_t i = 0; i < rows * columns; ++i) {
    T sums[2] = {};
    for (std::size_t k = 0; k < depth; ++k)
      sums[k % 2] += a[i / columns * depth + k] * b[k * columns + i % columns];
    c[i] = sums[0] + sums[1];
  }
}

WB_STEP(SerialStep{multiply, multiply});
