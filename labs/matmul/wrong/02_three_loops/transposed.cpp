// Stores C column after column.
#include "matmul.hpp"

namespace {

template <class T>
void multiply(const Product<T>& product) {
  const auto [a, b, c, rows, depth, columns] = product;
  for (std::size_t i = 0; i < rows * columns; ++i) {
    c[i] = 0;
    for (std::size_t k = 0; k < depth; ++k)
      c[i] += a[i % rows * depth + k] * b[k * columns + i / rows];
  }
}

}  // namespace

WB_STEP(SerialStep{multiply, multiply});
