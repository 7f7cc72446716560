// Step 2: the definition, as three loops. The innermost walks down a column of B, so it uses one
// value of each cache line that it loads. Once B outgrows a cache, the speed falls off a cliff.
#include "matmul.hpp"

namespace {

template <class T>
void multiply(const Product<T>& product) {
  const auto [a, b, c, rows, depth, columns] = product;
  //@@ For each row and column of C, sum over k. Row i, column j of C is c[i * columns + j].
  WB_TODO();
}

}  // namespace

WB_STEP(SerialStep{multiply, multiply});
