// The compare-and-swaps that changed a word. Warps and blocks are rehearsed one by one, so these
// seldom fail. On a GPU, each success sends all its rivals round again.
#pragma once

#include <cstdint>

#include "timing/line_table.hpp"

namespace wb::sim {

class Swaps {
 public:
  // Those of one `group` are not counted as rivals. `is_first` is for the thread's first.
  void add(std::uintptr_t address, std::uint64_t group, bool is_first);

  double count() const { return count_; }
  double per_thread() const { return count_ / threads_; }
  // How many other threads want a swap's word at the same time, on average.
  double rivals() const;
  // A word that many groups use is taken to be used `scale` times as often.
  double most_on_a_word(double scale) const;

 private:
  struct Word {
    double swaps = 0;
    std::uint64_t last_group = UINT64_MAX;
    unsigned groups = 0;
  };

  LineTable<Word> words_;
  double count_ = 0;
  double threads_ = 0;
};

}  // namespace wb::sim
