#include "execution/fiber.hpp"

#include <atomic>

namespace wb::sim {

void Stacks::grow() {
  constexpr std::size_t guard_bytes = 64 << 10;
  // Tops at the same offset in their pages would all compete for a few cache sets.
  constexpr std::size_t stagger = 320;
  constexpr std::size_t staggers = 64;
  // Each guard splits a mapping, and Linux allows a process 65,530 of those.
  constexpr int most_guards = 16384;
  static std::atomic<int> guards = 0;

  const std::size_t length = guard_bytes + bytes + stagger * staggers;
  const Mapping<char>& stack = mappings_.emplace_back(length);
  madvise(stack.data(), length, MADV_NOHUGEPAGE);
  if (guards++ < most_guards) mprotect(stack.data(), guard_bytes, PROT_NONE);
  unused_.push_back(stack.address() + length - stagger * (mappings_.size() % staggers));
}

}  // namespace wb::sim
