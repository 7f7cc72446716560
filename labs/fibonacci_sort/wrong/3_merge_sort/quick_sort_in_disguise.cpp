// A quick sort that splits by way of the second array.
#include <algorithm>

#include "fibonacci_sort.hpp"

static void sort_sides(std::span<int> keys, std::span<int> spare) {
  if (keys.size() < 2) return;
  const int pivot = keys[keys.size() / 2];
  std::size_t less = 0;
  std::size_t greater = keys.size();
  for (const int key : keys) {
    if (key < pivot) spare[less++] = key;
    if (key > pivot) spare[--greater] = key;
  }
  if (greater < keys.size()) std::reverse(&spare[greater], spare.data() + keys.size());
  for (std::size_t i = 0; i < keys.size(); ++i)
    keys[i] = i < less || i >= greater ? spare[i] : pivot;
  sort_sides(keys.first(less), spare);
  sort_sides(keys.subspan(greater), spare);
}

WB_STEP(sort_sides);
