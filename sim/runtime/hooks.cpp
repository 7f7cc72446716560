// The functions that the compiler's instrumentation calls.
#include <cstring>

#include "execution/block.hpp"
#include "execution/grid.hpp"

using namespace wb::sim;

static void on_volatile(void* pointer, bool write, CallSite at) {
  if (active_block == nullptr || active_block->thread().owns(address_of(pointer))) return;
  const DeviceCall block;
  if (!block->shared().contains(address_of(pointer))) block->take_turn();
  block->note_poll(write ? Poll::wrote : Poll::read, at);
  block->converge(at);
  if (write) block->grid().made_progress();
}

extern "C" {
#define HOOKS(n)                           \
  void __tsan_read##n(void*) {}            \
  void __tsan_write##n(void*) {}           \
  void __tsan_unaligned_read##n(void*) {}  \
  void __tsan_unaligned_write##n(void*) {} \
  void __tsan_volatile_read##n(void* p) {  \
    on_volatile(p, false, call_site());    \
  }                                        \
  void __tsan_volatile_write##n(void* p) { \
    on_volatile(p, true, call_site());     \
  }
HOOKS(1) HOOKS(2) HOOKS(4) HOOKS(8) HOOKS(16) void __tsan_read_range(void*, size_t) {}
void __tsan_write_range(void*, size_t) {}
void __tsan_init() {}
void __tsan_vptr_update(void*, void*) {}
void __tsan_vptr_read(void*) {}
void __sanitizer_cov_trace_pc() {}
void __ubsan_handle_out_of_bounds(void*, void*) {}
void __ubsan_handle_type_mismatch_v1(void*, void*) {}
void* __tsan_memcpy(void* a, const void* b, size_t n) {
  return std::memmove(a, b, n);
}
void* __tsan_memmove(void* a, const void* b, size_t n) {
  return std::memmove(a, b, n);
}
void* __tsan_memset(void* a, int b, size_t n) {
  return std::memset(a, b, n);
}
}
