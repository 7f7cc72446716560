// Step 3: merge sorted runs of 1, 2, 4, ... keys into runs twice as long. That is n log n work on
// any input, at the price of a second array. The merges of a round are independent of each other.
#include <algorithm>
#include <utility>

#include "fibonacci_sort.hpp"

namespace {

// Merges the sorted runs runs[0, middle) and runs[middle, end) into `merged`, which is as long.
void merge_runs(std::span<const int> runs, std::size_t middle, std::span<int> merged) {
  //@@ Take the smaller of the two front keys until one run is used up, then the rest of the other.
  //@@ Which is smaller cannot be predicted, so arithmetic on the comparison beats a branch.
  WB_TODO();
}

void merge_sort(std::span<int> keys, std::span<int> spare) {
  //@@ Each round merges from one array into the other. The last run may be short or have no
  //@@ partner, and the result must end up in `keys`.
  WB_TODO();
}

}  // namespace

WB_STEP(merge_sort);
