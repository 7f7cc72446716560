// Step 3: swap the two inner loops. The innermost now walks along rows of B and C, so it uses whole
// cache lines, and its additions are independent, so the compiler can vectorise it.
#include <algorithm>

#include "matmul.hpp"

namespace {

template <class T>
void multiply(const Product<T>& product) {
  const auto [a, b, c, rows, depth, columns] = product;
  //@@ Build each row of C as a sum of rows of B, each times one value of A. C is not zero at first.
  //@@ begin
  for (std::size_t row = 0; row < rows; ++row) {
    T* row_of_c = c + row * columns;
    std::fill_n(row_of_c, columns, 0);
    for (std::size_t k = 0; k < depth; ++k) {
      const T factor = a[row * depth + k];
      const T* row_of_b = b + k * columns;
      for (std::size_t column = 0; column < columns; ++column) {
        row_of_c[column] += factor * row_of_b[column];
      }
    }
  }
  //@@ end
}

}  // namespace

WB_STEP(SerialStep{multiply, multiply});
