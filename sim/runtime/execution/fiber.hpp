// Stacks for simulated threads, and switching between them.
#pragma once

#include <cstdint>
#include <vector>

#include "memory/mapping.hpp"

namespace wb::sim {

// The stack pointer of a thread that is not running. Its registers lie there.
using Fiber = void*;

// The call in which `to` waits returns `result`. So a barrier or a shuffle can end by jumping here,
// and the next thread goes straight back to its kernel, with no return for the CPU to mispredict.
extern "C" unsigned wb_sim_switch(Fiber* from, Fiber to, unsigned result = 0);

class Stacks {
 public:
  // A GPU thread may have 512 KB of local memory; the rest is for the runtime's own calls.
  static constexpr std::size_t bytes = 640 << 10;

  // The top of an unused stack.
  std::uintptr_t take() {
    if (unused_.empty()) grow();
    const std::uintptr_t top = unused_.back();
    unused_.pop_back();
    return top;
  }
  void give_back(std::uintptr_t top) { unused_.push_back(top); }

  // `entry` must never return.
  static Fiber start(std::uintptr_t top, void (*entry)());

 private:
  void grow();

  std::vector<Mapping<char>> mappings_;
  std::vector<std::uintptr_t> unused_;
};

}  // namespace wb::sim
