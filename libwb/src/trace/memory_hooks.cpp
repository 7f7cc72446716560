// What g++ calls for -fsanitize=thread,alignment and -fsanitize-coverage=trace-pc, and the parts of
// the C library that move or free memory for a step.
// NOLINTBEGIN(bugprone-macro-parentheses)
#include <malloc.h>

#include <algorithm>
#include <atomic>
#include <cstdlib>

#include "../core/timed_action.hpp"
#include "tracer.hpp"

namespace wb::trace {
namespace {

std::atomic<bool> is_step_running = false;

void watch(const std::function<void()>& action) {
  const Unwatched afterwards;
  is_known_thread = true;
  is_step_running = true;
  watched = &tracer->team.first();
  action();
  is_step_running = false;
}

// Before any of the step's own constructors.
[[gnu::constructor(101)]] void start() {
  tracer = new Tracer;
  run_timed_action = watch;
  std::atexit([] {
    watched = nullptr;
    if (!tracer->profile.is_wanted()) return;
    tracer->counters.write(tracer->profile, tracer->team.work_of_busiest_thread());
  });
}

std::uintptr_t number_of(const volatile void* address) {
  return reinterpret_cast<std::uintptr_t>(address);
}

void on_access(const Access& access, bool is_copy = false) {
  if (watched == nullptr || access.bytes == 0) return;
  const Unwatched own;
  is_copy ? tracer->counters.count_copy(access) : tracer->counters.count_access(access);
  if (!tracer->team.is_parallel()) return;
  Thread& thread = *own.thread;
  thread.deepest_frame = std::min(thread.deepest_frame, number_of(__builtin_frame_address(0)));
  if (access.address - thread.own_variables < thread.own_variable_bytes) {
    tracer->team.tie_task_to(thread);
  }
  const bool reads_task_data =
      !access.writes && access.address - thread.task_data < thread.task_data_bytes;
  if (std::exchange(thread.is_copying_back, reads_task_data) && access.writes) return;
  tracer->races.examine(thread.strand, access);
}

// The value is looked at only for a profile. In a check, a bad address should crash the step's
// line.
void on_read(Caller caller, const void* address, std::size_t bytes) {
  on_access({caller, number_of(address), bytes, false});
  if (bytes != sizeof(std::int32_t) || watched == nullptr || !tracer->profile.is_wanted()) return;
  const Unwatched own;
  std::int32_t value = 0;
  __builtin_memcpy(&value, address, sizeof value);
  tracer->counters.count_loaded_value(caller, value);
}

void on_copy(Caller caller, const void* to, const void* from, std::size_t bytes) {
  if (from != nullptr) on_access({caller, number_of(from), bytes, false}, true);
  on_access({caller, number_of(to), bytes, true}, true);
}

// After a fence, relaxed atomics may order other accesses too.
bool has_seen_fence = false;

template <class T>
void on_atomic(Caller caller, const volatile T* variable, int order, bool writes) {
  const bool orders = is_in_parallel() && (order != __ATOMIC_RELAXED || has_seen_fence);
  const void* object = const_cast<const T*>(variable);
  if (orders) {
    const Unwatched own;
    tracer->races.acquire(own.thread->strand, object);
  }
  on_access({caller, number_of(variable), sizeof(T), writes, true});
  if (orders && writes) {
    const Unwatched own;
    tracer->races.release(own.thread->strand, object);
  }
}

void on_free(void* memory) {
  if (memory == nullptr || !is_in_parallel()) return;
  const Unwatched own;
  tracer->races.forget(number_of(memory), malloc_usable_size(memory));
}

// As g++ lays out what it hands the alignment check.
struct TypeCheck {
  const char* file;
  unsigned line, column;
  const void* type;
  unsigned char log_alignment;
  unsigned char kind;
};

}  // namespace

#define WB_ACCESS_HOOKS(bytes)                               \
  void __tsan_read##bytes(void* address) {                   \
    on_read(WB_CALLER, address, bytes);                      \
  }                                                          \
  void __tsan_write##bytes(void* address) {                  \
    on_access({WB_CALLER, number_of(address), bytes, true}); \
  }

#define WB_UPDATE_HOOK(bits, T, name, builtin)                               \
  T __tsan_atomic##bits##_##name(volatile T* variable, T value, int order) { \
    on_atomic(WB_CALLER, variable, order, true);                             \
    return builtin(variable, value, __ATOMIC_SEQ_CST);                       \
  }

#define WB_SWAP_HOOK(bits, T, name)                                                               \
  bool __tsan_atomic##bits##_##name(volatile T* variable, T* expected, T value, int order, int) { \
    on_atomic(WB_CALLER, variable, order, true);                                                  \
    return __atomic_compare_exchange_n(variable, expected, value, false, __ATOMIC_SEQ_CST,        \
                                       __ATOMIC_SEQ_CST);                                         \
  }

#define WB_ATOMIC_HOOKS(bits, T)                                               \
  T __tsan_atomic##bits##_load(const volatile T* variable, int order) {        \
    on_atomic(WB_CALLER, variable, order, false);                              \
    return __atomic_load_n(variable, __ATOMIC_SEQ_CST);                        \
  }                                                                            \
  void __tsan_atomic##bits##_store(volatile T* variable, T value, int order) { \
    on_atomic(WB_CALLER, variable, order, true);                               \
    __atomic_store_n(variable, value, __ATOMIC_SEQ_CST);                       \
  }                                                                            \
  WB_UPDATE_HOOK(bits, T, exchange, __atomic_exchange_n)                       \
  WB_UPDATE_HOOK(bits, T, fetch_add, __atomic_fetch_add)                       \
  WB_UPDATE_HOOK(bits, T, fetch_sub, __atomic_fetch_sub)                       \
  WB_UPDATE_HOOK(bits, T, fetch_and, __atomic_fetch_and)                       \
  WB_UPDATE_HOOK(bits, T, fetch_or, __atomic_fetch_or)                         \
  WB_UPDATE_HOOK(bits, T, fetch_xor, __atomic_fetch_xor)                       \
  WB_UPDATE_HOOK(bits, T, fetch_nand, __atomic_fetch_nand)                     \
  WB_SWAP_HOOK(bits, T, compare_exchange_strong)                               \
  WB_SWAP_HOOK(bits, T, compare_exchange_weak)

extern "C" {

WB_ACCESS_HOOKS(1)
WB_ACCESS_HOOKS(2)
WB_ACCESS_HOOKS(4)
WB_ACCESS_HOOKS(8)
WB_ACCESS_HOOKS(16)
WB_ATOMIC_HOOKS(8, std::uint8_t)
WB_ATOMIC_HOOKS(16, std::uint16_t)
WB_ATOMIC_HOOKS(32, std::uint32_t)
WB_ATOMIC_HOOKS(64, std::uint64_t)

void __tsan_init() {}

void __tsan_read_range(void* address, std::size_t bytes) {
  on_access({WB_CALLER, number_of(address), bytes, false});
}

void __tsan_write_range(void* address, std::size_t bytes) {
  on_access({WB_CALLER, number_of(address), bytes, true});
}

void __tsan_vptr_update(void** pointer, void* value) {
  if (*pointer != value) on_access({WB_CALLER, number_of(pointer), sizeof value, true});
}

void __tsan_atomic_thread_fence(int /*order*/) {
  if (watched != nullptr) has_seen_fence = true;
  __atomic_thread_fence(__ATOMIC_SEQ_CST);
}

void __tsan_atomic_signal_fence(int /*order*/) {}

void __sanitizer_cov_trace_pc() {
  if (!is_known_thread && is_step_running) lose_track("a thread that OpenMP did not start");
  if (watched == nullptr) return;
  const Unwatched own;
  tracer->counters.count_work(WB_CALLER, own.thread->is_in_qsort);
  tracer->team.advance(*own.thread);
}

// A scalar may stand anywhere without harm. An aligned vector instruction traps, but only where the
// compiler has not happened to merge it with the next.
void __ubsan_handle_type_mismatch_v1(void* description, void* address) {
  const auto& check = *static_cast<const TypeCheck*>(description);
  constexpr std::size_t least_vector_alignment = 16;
  const std::size_t alignment = std::size_t{1} << check.log_alignment;
  if (alignment < least_vector_alignment) return;
  watched = nullptr;
  const std::string kind = check.kind == 1 ? "store to" : "load from";
  stop_at_fault(WB_CALLER, "aligned " + kind + " an unaligned address",
                "  The address is " + std::to_string(number_of(address) % alignment) +
                    " bytes past a multiple of " + std::to_string(alignment) +
                    ". A row of an array may begin anywhere, so use the\n"
                    "  unaligned form, such as _mm256_loadu_ps or _mm256_storeu_ps.");
}

// The linker sends each call of a function here if CMakeLists.txt finds its __wrap_ name.
void* __real_memcpy(void*, const void*, std::size_t);
void* __wrap_memcpy(void* to, const void* from, std::size_t bytes) {
  on_copy(WB_CALLER, to, from, bytes);
  return __real_memcpy(to, from, bytes);
}

void* __real_memmove(void*, const void*, std::size_t);
void* __wrap_memmove(void* to, const void* from, std::size_t bytes) {
  on_copy(WB_CALLER, to, from, bytes);
  return __real_memmove(to, from, bytes);
}

void* __real_memset(void*, int, std::size_t);
void* __wrap_memset(void* to, int value, std::size_t bytes) {
  on_copy(WB_CALLER, to, nullptr, bytes);
  return __real_memset(to, value, bytes);
}

using Comparison = int (*)(const void*, const void*);
void __real_qsort(void*, std::size_t, std::size_t, Comparison);
void __wrap_qsort(void* values, std::size_t count, std::size_t bytes, Comparison comparison) {
  if (watched != nullptr) watched->is_in_qsort = true;
  __real_qsort(values, count, bytes, comparison);
  if (watched != nullptr) watched->is_in_qsort = false;
}

// These take the place of glibc's for shared libraries too, and so for `delete`.
void __libc_free(void*);
void free(void* memory) noexcept {
  on_free(memory);
  __libc_free(memory);
}

void* __libc_realloc(void*, std::size_t);
void* realloc(void* memory, std::size_t bytes) noexcept {
  on_free(memory);
  return __libc_realloc(memory, bytes);
}

}  // extern "C"
}  // namespace wb::trace
// NOLINTEND(bugprone-macro-parentheses)
