// The compiler turns std::atomic and the __atomic builtins into these calls.
#include <atomic>
#include <cstdint>

namespace {

template <class T>
std::atomic_ref<T> at(const volatile T* address) {
  return std::atomic_ref<T>(*const_cast<T*>(address));
}

}  // namespace

#define WB_SIM_UPDATE_HOOK(bits, name)                                                    \
  std::uint##bits##_t __tsan_atomic##bits##_##name(volatile std::uint##bits##_t* address, \
                                                   std::uint##bits##_t value, int) {      \
    return at(address).name(value);                                                       \
  }
#define WB_SIM_ATOMIC_HOOKS(bits, T)                                                              \
  T __tsan_atomic##bits##_load(const volatile T* address, int) {                                  \
    return at(address).load();                                                                    \
  }                                                                                               \
  void __tsan_atomic##bits##_store(volatile T* address, T value, int) {                           \
    at(address).store(value);                                                                     \
  }                                                                                               \
  WB_SIM_UPDATE_HOOK(bits, exchange)                                                              \
  WB_SIM_UPDATE_HOOK(bits, fetch_add) WB_SIM_UPDATE_HOOK(bits, fetch_sub)                         \
      WB_SIM_UPDATE_HOOK(bits, fetch_and) WB_SIM_UPDATE_HOOK(bits, fetch_or)                      \
          WB_SIM_UPDATE_HOOK(bits, fetch_xor) int __tsan_atomic##bits##_compare_exchange_strong(  \
              volatile T* address, T* expected, T value, int, int) {                              \
    return at(address).compare_exchange_strong(*expected, value);                                 \
  }                                                                                               \
  int __tsan_atomic##bits##_compare_exchange_weak(volatile T* address, T* expected, T value, int, \
                                                  int) {                                          \
    return at(address).compare_exchange_strong(*expected, value);                                 \
  }                                                                                               \
  T __tsan_atomic##bits##_compare_exchange_val(volatile T* address, T expected, T value, int,     \
                                               int) {                                             \
    at(address).compare_exchange_strong(expected, value);                                         \
    return expected;                                                                              \
  }

extern "C" {
WB_SIM_ATOMIC_HOOKS(8, std::uint8_t)
WB_SIM_ATOMIC_HOOKS(16, std::uint16_t)
WB_SIM_ATOMIC_HOOKS(32, std::uint32_t)
WB_SIM_ATOMIC_HOOKS(64, std::uint64_t)
void __tsan_atomic_thread_fence(int) {
  std::atomic_thread_fence(std::memory_order_seq_cst);
}
void __tsan_atomic_signal_fence(int) {}
}
