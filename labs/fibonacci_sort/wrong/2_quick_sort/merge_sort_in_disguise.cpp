// A merge sort, as a textbook has it: copy the halves out, and merge them back.
#include <vector>

#include "fibonacci_sort.hpp"

static void sort_halves(std::span<int> keys) {
  if (keys.size() < 2) return;
  const std::size_t half = keys.size() / 2;
  sort_halves(keys.first(half));
  sort_halves(keys.subspan(half));
  const std::vector<int> left(keys.begin(), keys.begin() + half);
  for (std::size_t i = 0, j = half, next = 0; i < half; ++next) {
    if (j < keys.size() && keys[j] < left[i]) {
      keys[next] = keys[j++];
    } else {
      keys[next] = left[i++];
    }
  }
}

WB_STEP(sort_halves);
