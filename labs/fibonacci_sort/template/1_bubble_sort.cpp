// Step 1: swap neighbours that are out of order until none are. A key moves one place a swap, so
// the work grows with the square of the count, and no processor is fast enough to make up for that.
#include <utility>

#include "fibonacci_sort.hpp"

namespace {

void bubble_sort(std::span<int> keys) {
  //@@ Sweep from the left, swapping neighbours. All keys from a sweep's last swap onwards are in
  //@@ their places, so the next sweep can stop there.
  WB_TODO();
}

}  // namespace

WB_STEP(bubble_sort);
