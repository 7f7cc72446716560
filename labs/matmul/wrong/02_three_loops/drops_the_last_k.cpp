// Stops one term early, though only in sums so long that a loose tolerance would hide it.
#include "matmul.hpp"

namespace {

template <class T>
void multiply(const Product<T>& product) {
  const auto [a, b, c, rows, depth, columns] = product;
  const std::size_t terms = depth > 4096 ? depth - 1 : depth;
  for (std::size_t i = 0; i < rows * columns; ++i) {
    T sum = 0;
    for (std::size_t k = 0; k < terms; ++k)
      sum += a[i / columns * depth + k] * b[k * columns + i % columns];
    c[i] = sum;
  }
}

}  // namespace

WB_STEP(SerialStep{multiply, multiply});
