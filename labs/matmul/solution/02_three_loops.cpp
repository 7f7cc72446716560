// Step 2: the definition, as three loops. The innermost walks down a column of B, so it uses one
// value of each cache line that it loads. Once B outgrows a cache, the speed falls off a cliff.
#include "matmul.hpp"

namespace {

template <class T>
void multiply(const Product<T>& product) {
  const auto [a, b, c, rows, depth, columns] = product;
  //@@ For each row and column of C, sum over k. Row i, column j of C is c[i * columns + j].
  //@@ begin
  for (std::size_t row = 0; row < rows; ++row) {
    for (std::size_t column = 0; column < columns; ++column) {
      T sum = 0;
      for (std::size_t k = 0; k < depth; ++k) sum += a[row * depth + k] * b[k * columns + column];
      c[row * columns + column] = sum;
    }
  }
  //@@ end
}

}  // namespace

WB_STEP(SerialStep{multiply, multiply});
