// Step 4: arrange the keys as a heap, then take off the largest again and again. That is n log n
// work on any input with no second array, but it jumps about in memory, which caches punish.
#include <utility>

#include "fibonacci_sort.hpp"

namespace {

// In a heap no key is less than its children, which stand at 2 * parent + 1 and 2 * parent + 2.
// Restores that for the key at `parent`, given that it holds below.
void sift_down(std::span<int> heap, std::size_t parent) {
  //@@ Move the larger child up for as long as it exceeds the sinking key.
  WB_TODO();
}

void heap_sort(std::span<int> keys) {
  //@@ Build the heap from the last parent back to the root. Then swap the root with the heap's last
  //@@ key, shrink the heap by one and mend it, until one key is left.
  WB_TODO();
}

}  // namespace

WB_STEP(heap_sort);
