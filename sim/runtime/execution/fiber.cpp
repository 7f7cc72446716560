#include "execution/fiber.hpp"

#include <unistd.h>

#include <algorithm>
#include <atomic>

// wb_sim_begin calls the function in the first saved register, and is where a backtrace ends.
#if defined(__x86_64__)
// The CPU predicts a return to where this call came from. Any other place is reached by a jump.
asm(R"(
  .text
  .globl wb_sim_switch, wb_sim_begin
  .type wb_sim_switch, @function
  .p2align 4
wb_sim_switch:
  mov (%rsp), %rcx
  mov %edx, %eax
  push %rbp; push %r15; push %r14; push %r13; push %r12; push %rbx
  mov %rsp, (%rdi)
  mov %rsi, %rsp
  pop %rbx; pop %r12; pop %r13; pop %r14; pop %r15; pop %rbp
  cmp (%rsp), %rcx
  jne 1f
  ret
1:
  pop %rcx
  jmp *%rcx
wb_sim_begin:
  .cfi_startproc
  .cfi_undefined rip
  call *%rbx
  ud2
  .cfi_endproc
)");
constexpr int saved_words = 7;
constexpr int return_word = 6;
#elif defined(__aarch64__)
asm(R"(
  .text
  .globl wb_sim_switch, wb_sim_begin
  .type wb_sim_switch, %function
  .p2align 4
wb_sim_switch:
  stp x19, x20, [sp, -160]!
  stp x21, x22, [sp, 16]; stp x23, x24, [sp, 32]; stp x25, x26, [sp, 48]; stp x27, x28, [sp, 64]
  stp x29, x30, [sp, 80]
  stp d8, d9, [sp, 96]; stp d10, d11, [sp, 112]; stp d12, d13, [sp, 128]; stp d14, d15, [sp, 144]
  mov x3, sp
  str x3, [x0]
  mov w0, w2
  mov sp, x1
  ldp x21, x22, [sp, 16]; ldp x23, x24, [sp, 32]; ldp x25, x26, [sp, 48]; ldp x27, x28, [sp, 64]
  ldp x29, x30, [sp, 80]
  ldp d8, d9, [sp, 96]; ldp d10, d11, [sp, 112]; ldp d12, d13, [sp, 128]; ldp d14, d15, [sp, 144]
  ldp x19, x20, [sp], 160
  ret
wb_sim_begin:
  .cfi_startproc
  .cfi_undefined x30
  blr x19
  brk 0
  .cfi_endproc
)");
constexpr int saved_words = 20;
constexpr int return_word = 11;
#endif

extern "C" void wb_sim_begin();

namespace wb::sim {

Fiber Stacks::start(std::uintptr_t top, void (*entry)()) {
  std::uintptr_t* const saved = reinterpret_cast<std::uintptr_t*>(top) - saved_words;
  std::fill_n(saved, saved_words, 0);
  saved[0] = reinterpret_cast<std::uintptr_t>(entry);
  saved[return_word] = reinterpret_cast<std::uintptr_t>(&wb_sim_begin);
  return saved;
}

void Stacks::grow() {
  constexpr std::size_t guard_bytes = 64 << 10;
  constexpr std::size_t at_once = 32;
  // Tops at the same offset in their pages would all compete for a few cache sets.
  constexpr std::size_t stagger = 320;
  // Likewise, with an even number of pages between them, for a few sets of the address cache.
  const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  const std::size_t length = ((guard_bytes + bytes + (64 << 10)) / page | 1) * page;
  // Each guard splits a mapping, and Linux allows a process 65,530 of those.
  constexpr int most_guards = 16384;
  static std::atomic<int> guards = 0;

  const Mapping<char>& stacks = mappings_.emplace_back(at_once * length);
  madvise(stacks.data(), at_once * length, MADV_NOHUGEPAGE);
  for (std::size_t index = 0; index < at_once; ++index) {
    if (guards++ < most_guards) mprotect(&stacks[index * length], guard_bytes, PROT_NONE);
    unused_.push_back(stacks.address() + (index + 1) * length -
                      stagger * (index + mappings_.size() % 2 * at_once));
  }
}

}  // namespace wb::sim
