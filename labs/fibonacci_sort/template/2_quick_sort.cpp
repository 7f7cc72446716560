// Step 2: split the keys around a pivot, then sort each side. Even splits make that n log n work,
// and each split reads memory in order, which caches reward.
#include <random>
#include <utility>

#include "fibonacci_sort.hpp"

namespace {

// Splits two or more keys around the first. Returns the size of the left part, none of whose keys
// is greater than any on the right. Neither part is empty.
std::size_t split(std::span<int> keys) {
  //@@ Walk inwards from both ends, and swap each pair that is on the wrong sides. Stop at keys that
  //@@ equal the pivot too: then all-equal keys split in the middle, not at one end.
  WB_TODO();
}

void sort_part(std::span<int> keys, std::minstd_rand& random) {
  //@@ Swap a random key to the front as the pivot, so that sorted input is no worse than any other.
  //@@ Recurse into the smaller part and loop on the larger: the stack then stays log2(n) deep.
  WB_TODO();
}

void quick_sort(std::span<int> keys) {
  std::minstd_rand random;  // the same pivots every run, so that a failure can be repeated
  sort_part(keys, random);
}

}  // namespace

WB_STEP(quick_sort);
