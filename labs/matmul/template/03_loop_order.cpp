// Step 3: swap the two inner loops. The innermost now walks along rows of B and C, so it uses whole
// cache lines, and its additions are independent, so the compiler can vectorise it.
#include <algorithm>

#include "matmul.hpp"

namespace {

template <class T>
void multiply(const Product<T>& product) {
  const auto [a, b, c, rows, depth, columns] = product;
  //@@ Build each row of C as a sum of rows of B, each times one value of A. C is not zero at first.
  WB_TODO();
}

}  // namespace

WB_STEP(SerialStep{multiply, multiply});
