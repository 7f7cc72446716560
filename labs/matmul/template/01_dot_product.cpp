// Step 1: each element of C is the dot product of a row of A and a column of B.
// Every addition waits for the one before it, so this runs at one element in three or four cycles.
#include <vector>

#include "matmul.hpp"

namespace {

template <class T>
T dot(const T* x, const T* y, std::size_t length) {
  //@@ Return the sum of x[i] * y[i].
  WB_TODO();
}

template <class T>
void multiply(const Product<T>& product) {
  const auto [a, b, c, rows, depth, columns] = product;
  // The elements of a column lie side by side only if it is the only one.
  std::vector<T> gathered(columns == 1 ? 0 : depth);
  const T* column_of_b = columns == 1 ? b : gathered.data();
  for (std::size_t column = 0; column < columns; ++column) {
    for (std::size_t k = 0; k < gathered.size(); ++k) gathered[k] = b[k * columns + column];
    for (std::size_t row = 0; row < rows; ++row) {
      c[row * columns + column] = dot(a + row * depth, column_of_b, depth);
    }
  }
}

}  // namespace

WB_STEP(SerialStep{multiply, multiply});
