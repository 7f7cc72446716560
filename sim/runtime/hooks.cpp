// The functions that the compiler's instrumentation calls (compiler/command_line.cpp).
#include <cstring>

#include "checks/host_checks.hpp"
#include "execution/block.hpp"
#include "settings.hpp"

namespace wb::sim {
namespace {

[[gnu::noinline]] void on_host(std::uintptr_t address, std::size_t bytes, bool write, Manner manner,
                               std::uintptr_t pc) {
  if (settings().checks) check_host_access({address, bytes, write, manner, pc});
}

// `widest` is the most that one instruction of a GPU would move.
[[gnu::noinline]] void in_kernel(std::uintptr_t address, std::size_t bytes, bool write,
                                 unsigned widest, CallSite at) {
  DeviceCall()->access({address, bytes, write, Manner::plain, at.pc}, widest, at);
}

[[gnu::noinline]] void step_to(CallSite at) {
  DeviceCall()->enter_basic_block(at);
}

[[gnu::always_inline]] inline void on_range(const void* pointer, std::size_t bytes, bool write,
                                            unsigned widest) {
  const std::uintptr_t address = address_of(pointer);
  if (active_block == nullptr) {
    if (Arena::may_hold(address)) on_host(address, bytes, write, Manner::plain, caller());
  } else if (bytes != 0 && active_block->watches(address)) {
    in_kernel(address, bytes, write, widest, call_site());
  }
}

template <std::size_t Bytes, bool Write>
[[gnu::always_inline]] inline void on_access(const void* pointer) {
  Block* const block = active_block;
  if (block == nullptr ||
      !block->checker().check_quickly<Bytes, Write>(address_of(pointer), caller())) [[unlikely]] {
    on_range(pointer, Bytes, Write, Bytes);
  }
}

[[gnu::always_inline]] inline void on_volatile(const void* pointer, std::size_t bytes, bool write) {
  const std::uintptr_t address = address_of(pointer);
  if (active_block == nullptr) {
    if (Arena::may_hold(address)) on_host(address, bytes, write, Manner::as_volatile, caller());
  } else if (active_block->thread().owns(address)) {
    on_range(pointer, bytes, write, bytes);
  } else {
    DeviceCall()->volatile_access({address, bytes, write, Manner::as_volatile, caller()},
                                  call_site());
  }
}

// The descriptions that -fsanitize=bounds and -fsanitize=alignment pass.
struct Location {
  const char* file;
  std::uint32_t line;
  std::uint32_t column;
};
struct Type {
  std::uint16_t kind;
  std::uint16_t signedness_and_width;
  char name[1];
};
struct IndexCheck {
  Location location;
  const Type* array;
  const Type* index;
};
struct AlignmentCheck {
  Location location;
  const Type* type;
  unsigned char alignment_bits;
};

}  // namespace

extern "C" {

// wb-simcc defines this for a source that casts to float4* or the like and never calls memcpy.
[[gnu::weak]] extern const bool wb_sim_casts_to_vectors;

#define WB_SIM_ACCESS_HOOKS(bytes)                             \
  void __tsan_read##bytes(void* pointer) {                     \
    on_access<bytes, false>(pointer);                          \
  }                                                            \
  void __tsan_write##bytes(void* pointer) {                    \
    on_access<bytes, true>(pointer);                           \
  }                                                            \
  void __tsan_unaligned_read##bytes(void* pointer) {           \
    on_range(pointer, bytes, false, 4);                        \
  }                                                            \
  void __tsan_unaligned_write##bytes(void* pointer) {          \
    on_range(pointer, bytes, true, 4);                         \
  }                                                            \
  void __tsan_volatile_read##bytes(void* pointer) {            \
    on_volatile(pointer, bytes, false);                        \
  }                                                            \
  void __tsan_volatile_write##bytes(void* pointer) {           \
    on_volatile(pointer, bytes, true);                         \
  }                                                            \
  void __tsan_unaligned_volatile_read##bytes(void* pointer) {  \
    on_volatile(pointer, bytes, false);                        \
  }                                                            \
  void __tsan_unaligned_volatile_write##bytes(void* pointer) { \
    on_volatile(pointer, bytes, true);                         \
  }
WB_SIM_ACCESS_HOOKS(1)
WB_SIM_ACCESS_HOOKS(2)
WB_SIM_ACCESS_HOOKS(4)
WB_SIM_ACCESS_HOOKS(8)
WB_SIM_ACCESS_HOOKS(16)

void __tsan_read_range(void* pointer, std::size_t bytes) {
  on_range(pointer, bytes, false, 4);
}
void __tsan_write_range(void* pointer, std::size_t bytes) {
  on_range(pointer, bytes, true, 4);
}
void __tsan_vptr_read(void* pointer) {
  on_range(pointer, sizeof pointer, false, sizeof pointer);
}
void __tsan_vptr_update(void* pointer, void* /*table*/) {
  on_range(pointer, sizeof pointer, true, sizeof pointer);
}
void __tsan_init() {}

void* __tsan_memmove(void* to, const void* from, std::size_t bytes) {
  // clang checks no alignment in `*to = *from`. Where pointers are cast to vectors, this is one.
  if (&wb_sim_casts_to_vectors != nullptr && bytes == 16 && active_block != nullptr &&
      settings().built_by_clang && settings().checks) {
    for (const std::uintptr_t address : {address_of(from), address_of(to)}) {
      if (address % 16 != 0)
        DeviceCall()->checker().misaligned({address, 16, false, Manner::plain, caller()});
    }
  }
  on_range(from, bytes, false, 16);
  on_range(to, bytes, true, 16);
  return std::memmove(to, from, bytes);
}
[[gnu::alias("__tsan_memmove")]] void* __tsan_memcpy(void* to, const void* from, std::size_t bytes);

void* __tsan_memset(void* to, int value, std::size_t bytes) {
  on_range(to, bytes, true, 16);
  return std::memset(to, value, bytes);
}

void __sanitizer_cov_trace_pc() {
  if (active_block != nullptr && active_block->in_step()) [[unlikely]]
    step_to(call_site());
}

void __ubsan_handle_out_of_bounds(const IndexCheck* check, std::uintptr_t value) {
  if (active_block == nullptr || !settings().checks) return;
  const int unused_bits = 64 - std::min(1 << (check->index->signedness_and_width >> 1), 64);
  const bool is_signed = (check->index->signedness_and_width & 1) != 0;
  const auto index = is_signed ? static_cast<std::int64_t>(value << unused_bits) >> unused_bits
                               : static_cast<std::int64_t>(value);
  DeviceCall()->checker().bad_index(caller(), index, check->array->name);
}

[[noreturn]] void __ubsan_handle_builtin_unreachable(void* /*place*/) {
  __builtin_trap();
}

void __ubsan_handle_type_mismatch_v1(const AlignmentCheck* check, std::uintptr_t address) {
  if (active_block == nullptr || !settings().checks) return;
  // No instruction of a GPU needs more than 16.
  const std::size_t alignment = std::min(1 << check->alignment_bits, 16);
  if (address % alignment != 0)
    DeviceCall()->checker().misaligned({address, alignment, false, Manner::plain, caller()});
}

}  // extern "C"
}  // namespace wb::sim
