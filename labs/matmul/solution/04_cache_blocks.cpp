// Step 4: step 3 reads all of B once for each row of A. Cut B into blocks that fit the L2 cache and
// finish with one block before the next, and B comes from memory only once.
#include <algorithm>

#include "matmul.hpp"

namespace {

constexpr std::size_t block_depth = 64;
constexpr std::size_t block_row_bytes = 2048;

// Adds to C the terms that come from one block of B.
template <class T>
void add_block(const Product<T>& product, std::size_t first_k, std::size_t end_k,
               std::size_t first_column, std::size_t end_column) {
  const auto [a, b, c, rows, depth, columns] = product;
  //@@ These are the loops of step 3, with k and the column kept within the block.
  //@@ begin
  for (std::size_t row = 0; row < rows; ++row) {
    for (std::size_t k = first_k; k < end_k; ++k) {
      const T factor = a[row * depth + k];
      for (std::size_t column = first_column; column < end_column; ++column) {
        c[row * columns + column] += factor * b[k * columns + column];
      }
    }
  }
  //@@ end
}

template <class T>
void multiply(const Product<T>& product) {
  constexpr std::size_t block_columns = block_row_bytes / sizeof(T);
  std::fill_n(product.c, product.rows * product.columns, 0);
  //@@ Call add_block for each block of B. The last in each direction may be smaller.
  //@@ begin
  for (std::size_t column = 0; column < product.columns; column += block_columns) {
    const std::size_t end_column = std::min(column + block_columns, product.columns);
    for (std::size_t k = 0; k < product.depth; k += block_depth) {
      add_block(product, k, std::min(k + block_depth, product.depth), column, end_column);
    }
  }
  //@@ end
}

}  // namespace

WB_STEP(SerialStep{multiply, multiply});
