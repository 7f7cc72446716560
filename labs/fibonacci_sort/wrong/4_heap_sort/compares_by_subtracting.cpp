// Takes the sign of a - b for a comparison, which wraps when the keys are far apart.
#include <algorithm>

#include "fibonacci_sort.hpp"

static void sort_by_differences(std::span<int> keys) {
  const auto is_less = [](unsigned a, unsigned b) { return static_cast<int>(a - b) < 0; };
  std::make_heap(keys.begin(), keys.end(), is_less);
  std::sort_heap(keys.begin(), keys.end(), is_less);
}

WB_STEP(sort_by_differences);
