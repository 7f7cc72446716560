// The compiler turns std::atomic, cuda::atomic and the __atomic builtins into these calls.
#include <atomic>
#include <cstdint>

#include "execution/block.hpp"

namespace wb::sim {
namespace {

bool releases(int order) {
  return order >= __ATOMIC_RELEASE;
}

// Replaces the value by next(value), and returns the old one.
template <class T, class Next>
[[gnu::always_inline]] inline T update(const volatile T* pointer, int order, Next next) {
  const std::atomic_ref<T> value(*const_cast<T*>(pointer));
  const Access access{address_of(pointer), sizeof(T), false, Manner::atomic, caller()};
  if (active_block == nullptr ||
      !(Arena::may_hold(access.address) || active_block->shared().contains(access.address))) {
    T old = value.load();
    while (next(old) != old && !value.compare_exchange_weak(old, next(old))) {
    }
    return old;
  }
  const DeviceCall block;
  const bool checked = block->begin_atomic(access);
  const T old = value.load();
  if (releases(order)) block->fence(true);
  if (next(old) != old) block->change_atomically(access, checked);
  value.store(next(old));
  block->note_poll(next(old) != old ? Poll::updated : Poll::read, call_site());
  return old;
}

}  // namespace

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type
#define WB_SIM_UPDATE_HOOK(bits, T, name, formula)                                     \
  T __tsan_atomic##bits##_##name(volatile T* pointer, T operand, int order) {          \
    return update(pointer, order, [=]([[maybe_unused]] T old) { return T(formula); }); \
  }
#define WB_SIM_COMPARE_HOOK(bits, T, strength)                                                     \
  int __tsan_atomic##bits##_compare_exchange_##strength(volatile T* pointer, T* expected, T value, \
                                                        int order, int) {                          \
    const T wanted = *expected;                                                                    \
    *expected = update(pointer, order, [=](T old) { return old == wanted ? value : old; });        \
    return *expected == wanted;                                                                    \
  }
#define WB_SIM_ATOMIC_HOOKS(bits, T)                                                     \
  T __tsan_atomic##bits##_load(const volatile T* pointer, int) {                         \
    return update(pointer, __ATOMIC_RELAXED, [](T old) { return old; });                 \
  }                                                                                      \
  T __tsan_atomic##bits##_compare_exchange_val(volatile T* pointer, T expected, T value, \
                                               int order, int) {                         \
    return update(pointer, order, [=](T old) { return old == expected ? value : old; }); \
  }                                                                                      \
  WB_SIM_COMPARE_HOOK(bits, T, strong)                                                   \
  WB_SIM_COMPARE_HOOK(bits, T, weak)                                                     \
  WB_SIM_UPDATE_HOOK(bits, T, store, operand)                                            \
  WB_SIM_UPDATE_HOOK(bits, T, exchange, operand)                                         \
  WB_SIM_UPDATE_HOOK(bits, T, fetch_add, old + operand)                                  \
  WB_SIM_UPDATE_HOOK(bits, T, fetch_sub, old - operand)                                  \
  WB_SIM_UPDATE_HOOK(bits, T, fetch_and, (old & operand))                                \
  WB_SIM_UPDATE_HOOK(bits, T, fetch_or, old | operand)                                   \
  WB_SIM_UPDATE_HOOK(bits, T, fetch_xor, old ^ operand)
// NOLINTEND(bugprone-macro-parentheses)

extern "C" {

WB_SIM_ATOMIC_HOOKS(8, std::uint8_t)
WB_SIM_ATOMIC_HOOKS(16, std::uint16_t)
WB_SIM_ATOMIC_HOOKS(32, std::uint32_t)
WB_SIM_ATOMIC_HOOKS(64, std::uint64_t)

void __tsan_atomic_thread_fence(int order) {
  std::atomic_thread_fence(std::memory_order_seq_cst);
  if (active_block != nullptr && releases(order)) DeviceCall()->fence(true);
}

void __tsan_atomic_signal_fence(int /*order*/) {}

}  // extern "C"
}  // namespace wb::sim
