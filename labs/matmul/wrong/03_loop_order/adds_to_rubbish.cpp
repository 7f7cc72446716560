// Takes C to be zero at first. It is poisoned, so every element ends as NaN.
#include "matmul.hpp"

namespace {

template <class T>
void multiply(const Product<T>& product) {
  const auto [a, b, c, rows, depth, columns] = product;
  for (std::size_t i = 0; i < rows * depth; ++i) {
    for (std::size_t j = 0; j < columns; ++j)
      c[i / depth * columns + j] += a[i] * b[i % depth * columns + j];
  }
}

}  // namespace

WB_STEP(SerialStep{multiply, multiply});
