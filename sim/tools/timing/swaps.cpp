#include "timing/swaps.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace wb::sim {

void Swaps::add(std::uintptr_t address, std::uint64_t group, bool is_first) {
  Word& word = words_[address];
  ++word.swaps;
  if (std::exchange(word.last_group, group) != group) ++word.groups;
  ++count_;
  threads_ += is_first;
}

double Swaps::rivals() const {
  if (count_ == 0) return 0;
  double meetings = 0;
  words_.for_each([&](std::uintptr_t, const Word& word) {
    meetings += word.swaps * (word.swaps - word.swaps / word.groups);
  });
  return meetings / count_ / per_thread();
}

double Swaps::most_on_a_word(double scale) const {
  double most = 0;
  words_.for_each([&](std::uintptr_t, const Word& word) {
    most = std::max(most, word.groups > 7 ? word.swaps * scale : word.swaps);
  });
  return most;
}

}  // namespace wb::sim
