// Right, but it deals the keys out by their bytes, and compares none with a pivot.
#include <algorithm>
#include <array>
#include <vector>

#include "fibonacci_sort.hpp"

static void deal_out(std::span<int> keys) {
  for (int shift = 0; shift < 32; shift += 8) {
    std::array<std::vector<int>, 256> piles;
    for (const int key : keys) piles[(key ^ 0x80000000U) >> shift & 255].push_back(key);
    auto next = keys.begin();
    for (const std::vector<int>& pile : piles) next = std::ranges::copy(pile, next).out;
  }
}

WB_STEP(deal_out);
