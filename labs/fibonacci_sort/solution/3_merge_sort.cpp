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
  //@@ begin
  std::size_t left = 0;
  std::size_t right = middle;
  auto next = merged.begin();
  while (left < middle && right < runs.size()) {
    const bool takes_right = runs[right] < runs[left];
    *next++ = takes_right ? runs[right] : runs[left];
    right += takes_right;
    left += !takes_right;
  }
  next = std::copy(runs.begin() + left, runs.begin() + middle, next);
  std::copy(runs.begin() + right, runs.end(), next);
  //@@ end
}

void merge_sort(std::span<int> keys, std::span<int> spare) {
  //@@ Each round merges from one array into the other. The last run may be short or have no
  //@@ partner, and the result must end up in `keys`.
  //@@ begin
  std::span<int> from = keys;
  std::span<int> to = spare;
  for (std::size_t run = 1; run < keys.size(); run *= 2) {
    for (std::size_t first = 0; first < keys.size(); first += 2 * run) {
      const std::size_t size = std::min(2 * run, keys.size() - first);
      merge_runs(from.subspan(first, size), std::min(run, size), to.subspan(first, size));
    }
    std::swap(from, to);
  }
  if (from.data() != keys.data()) std::ranges::copy(from, keys.begin());
  //@@ end
}

}  // namespace

WB_STEP(merge_sort);
