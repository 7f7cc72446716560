// Leaves parts of up to 64 keys alone, and ends with an insertion sort over everything.
#include <algorithm>

#include "fibonacci_sort.hpp"

static void split_large_parts(std::span<int> keys) {
  if (keys.size() <= 64) return;
  const int pivot = keys[keys.size() / 2];
  const auto equal = std::partition(keys.begin(), keys.end(), [&](int key) { return key < pivot; });
  const auto greater = std::partition(equal, keys.end(), [&](int key) { return key == pivot; });
  split_large_parts({keys.begin(), equal});
  split_large_parts({greater, keys.end()});
}

WB_STEP(+[](std::span<int> keys) {
  split_large_parts(keys);
  for (std::size_t i = 1; i < keys.size(); ++i) {
    const int key = keys[i];
    std::size_t place = i;
    for (; place > 0 && key < keys[place - 1]; --place) keys[place] = keys[place - 1];
    keys[place] = key;
  }
});
