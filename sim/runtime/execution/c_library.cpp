// printf, assert, malloc and new in a .cu file come here (include/wb_sim/prelude.h).
#include <printf.h>

#include <cstdarg>
#include <cstdio>
#include <cstdlib>

#include "api/device.hpp"
#include "execution/block.hpp"
#include "execution/grid.hpp"

namespace wb::sim {
namespace {

// A GPU prints a statement for all of a warp's lanes before it goes on to the next.
void print_from_device(const DeviceCall& block, std::string_view printed, CallSite at) {
  block->take_turn();
  block->converge(at);
  block->grid().output() += printed;
}

void* allocate_in_kernel(std::size_t bytes, std::uintptr_t site) {
  const DeviceCall block;
  block->grid().repeat_in_order();  // undoing a launch cannot bring a buffer back
  block->take_turn();
  const Buffer* buffer = create_buffer(bytes, MemoryKind::device, site);
  return buffer == nullptr ? nullptr : bytes_at(buffer->begin);
}

void free_in_kernel(void* pointer, std::uintptr_t site) {
  const DeviceCall block;
  block->grid().repeat_in_order();
  block->take_turn();
  if (pointer != nullptr) destroy_buffer(pointer, MemoryKind::device, "free", site);
}

}  // namespace

extern "C" {

int wb_sim_printf(const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  int length = 0;
  if (active_block == nullptr) {
    length = std::vprintf(format, arguments);
  } else {
    const DeviceCall block;
    char* printed = nullptr;
    length = vasprintf(&printed, format, arguments);
    if (length >= 0) {
      print_from_device(block, printed, call_site());
      std::free(printed);
      length = parse_printf_format(format, 0, nullptr);  // a GPU returns the number of arguments
    }
  }
  va_end(arguments);
  return length;
}

int wb_sim_puts(const char* line) {
  if (active_block == nullptr) return std::puts(line);
  const DeviceCall block;
  print_from_device(block, std::string(line) + '\n', call_site());
  return 0;
}

int wb_sim_putchar(int character) {
  if (active_block == nullptr) return std::putchar(character);
  const DeviceCall block;
  print_from_device(block, std::string(1, static_cast<char>(character)), call_site());
  return character;
}

[[noreturn]] void __assert_fail(const char*, const char*, unsigned, const char*) noexcept;

[[noreturn]] void wb_sim_assert_fail(const char* condition, const char* file, unsigned line,
                                     const char* function) {
  if (active_block == nullptr) __assert_fail(condition, file, line, function);
  DeviceCall()->fail(cudaErrorAssert, caller(), "failed assertion",
                     std::string("Assertion `") + condition + "` failed.",
                     "The launch ends here, and later CUDA calls return cudaErrorAssert.");
}

void* wb_sim_malloc(std::size_t bytes) {
  return active_block == nullptr ? std::malloc(bytes) : allocate_in_kernel(bytes, caller());
}

void wb_sim_free(void* pointer) {
  active_block == nullptr ? std::free(pointer) : free_in_kernel(pointer, caller());
}

void* wb_sim_new(std::size_t bytes) {
  return active_block == nullptr ? ::operator new(bytes) : allocate_in_kernel(bytes, caller());
}

void wb_sim_delete(void* pointer) {
  active_block == nullptr ? ::operator delete(pointer) : free_in_kernel(pointer, caller());
}

}  // extern "C"
}  // namespace wb::sim
