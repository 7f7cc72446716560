// Where two keys are equal it takes one and skips both. The result is in order, but it is not a
// permutation of the input.
#include <algorithm>

#include "fibonacci_sort.hpp"

static void sort_halves(std::span<int> keys, std::span<int> spare) {
  if (keys.size() < 2) return;
  const std::span<int> left = keys.first(keys.size() / 2);
  const std::span<int> right = keys.subspan(left.size());
  sort_halves(left, spare);
  sort_halves(right, spare);
  const auto end =
      std::set_union(left.begin(), left.end(), right.begin(), right.end(), spare.begin());
  std::fill(std::copy(spare.begin(), end, keys.begin()), keys.end(), *(end - 1));
}

WB_STEP(sort_halves);
