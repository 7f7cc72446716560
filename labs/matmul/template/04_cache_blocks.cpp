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
  WB_TODO();
}

template <class T>
void multiply(const Product<T>& product) {
  constexpr std::size_t block_columns = block_row_bytes / sizeof(T);
  std::fill_n(product.c, product.rows * product.columns, 0);
  //@@ Call add_block for each block of B. The last in each direction may be smaller.
  WB_TODO();
}

}  // namespace

WB_STEP(SerialStep{multiply, multiply});
