// The serial sequence, and the answers that the steps are held to.
#pragma once

#include <array>
#include <cstdint>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

// Unsigned sums wrap, where signed ones would be undefined. The cast keeps the bits.
inline void write_fibonacci_terms(std::span<int> terms) {
  std::uint32_t current = 0;
  std::uint32_t next = 1;
  for (int& term : terms) {
    term = static_cast<int>(current);
    current = std::exchange(next, current + next);
  }
}

inline std::vector<int> fibonacci_terms(std::size_t count) {
  std::vector<int> terms(count);
  write_fibonacci_terms(terms);
  return terms;
}

// Counting sorts, lowest byte first: std::sort would take half a minute over the largest input.
inline std::vector<int> sorted_copy(std::vector<int> keys) {
  std::vector<int> moved(keys.size());
  for (const int shift : {0, 8, 16, 24}) {
    const auto byte_of = [shift](int key) { return (key + 0x80000000U) >> shift & 0xFF; };
    std::array<std::size_t, 256> places{};
    for (const int key : keys) ++places[byte_of(key)];
    std::exclusive_scan(places.begin(), places.end(), places.begin(), std::size_t{0});
    for (const int key : keys) moved[places[byte_of(key)]++] = key;
    keys.swap(moved);
  }
  return keys;
}
