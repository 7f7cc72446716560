// One access to memory by device code.
#pragma once

#include <cstddef>
#include <cstdint>

#include "memory/mapping.hpp"

namespace wb::sim {

// Where a kernel called the runtime: the return address, and the stack pointer at the call.
struct CallSite {
  std::uintptr_t pc = 0;
  std::uintptr_t frame = 0;
};

[[gnu::always_inline]] inline std::uintptr_t caller() {
  return address_of(__builtin_return_address(0));
}

[[gnu::always_inline]] inline CallSite call_site() {
  return {caller(), address_of(__builtin_dwarf_cfa())};
}

// `in_flight` is a write by __pipeline_memcpy_async that has not been waited for.
enum class Manner : std::uint8_t { plain, as_volatile, atomic, in_flight };

struct Access {
  std::uintptr_t address = 0;
  std::size_t bytes = 0;
  bool write = false;
  Manner manner = Manner::plain;
  std::uintptr_t pc = 0;

  const char* verb() const {
    return manner == Manner::atomic ? "atomic" : write ? "write" : "read";
  }
};

}  // namespace wb::sim
