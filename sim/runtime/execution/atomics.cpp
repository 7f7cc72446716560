// atomicAdd and its relatives.
#include <algorithm>
#include <atomic>
#include <bit>
#include <cmath>

#include "execution/block.hpp"
#include "execution/grid.hpp"
#include "program/narrow_floats.hpp"

namespace wb::sim {
namespace {

template <class Narrow>
std::uint32_t add_pairs(std::uint32_t a, std::uint32_t b) {
  return Narrow::round(Narrow::widen(a) + Narrow::widen(b)) |
         Narrow::round(Narrow::widen(a >> 16) + Narrow::widen(b >> 16)) << 16;
}

struct Update {
  AtomicOperation operation;
  AtomicType type;
  std::uint64_t operand;
  std::uint64_t expected;
  bool in_global_memory;

  std::uint64_t add_to(std::uint64_t old) const {
    // The adder beside the L2 cache has no denormal floats.
    const auto single = [&](std::uint64_t bits) {
      const auto value = std::bit_cast<float>(static_cast<std::uint32_t>(bits));
      const bool flushed = in_global_memory && std::fpclassify(value) == FP_SUBNORMAL;
      return flushed ? std::copysign(0.F, value) : value;
    };
    switch (type) {
      case AtomicType::f32:
        return std::bit_cast<std::uint32_t>(
            single(std::bit_cast<std::uint32_t>(single(old) + single(operand))));
      case AtomicType::f64:
        return std::bit_cast<std::uint64_t>(std::bit_cast<double>(old) +
                                            std::bit_cast<double>(operand));
      case AtomicType::f16:
      case AtomicType::f16x2:
        return add_pairs<Half>(old, operand);
      case AtomicType::bf16:
      case AtomicType::bf16x2:
        return add_pairs<Bfloat16>(old, operand);
      default:
        return old + operand;
    }
  }

  template <class Bits>
  Bits applied_to(Bits old) const {
    using Signed = std::make_signed_t<Bits>;
    const auto value = static_cast<Bits>(operand);
    const bool is_signed = type == AtomicType::i32 || type == AtomicType::i64;
    const bool less = is_signed ? Signed(value) < Signed(old) : value < old;
    switch (operation) {
      case AtomicOperation::load:
        return old;
      case AtomicOperation::add:
        return add_to(old);
      case AtomicOperation::compare_exchange:
        return old == static_cast<Bits>(expected) ? value : old;
      case AtomicOperation::min:
        return less ? value : old;
      case AtomicOperation::max:
        return less ? old : value;
      case AtomicOperation::increment:
        return old >= value ? 0 : old + 1;
      case AtomicOperation::decrement:
        return old == 0 || old > value ? value : old - 1;
      case AtomicOperation::bit_and:
        return old & value;
      case AtomicOperation::bit_or:
        return old | value;
      case AtomicOperation::bit_xor:
        return old ^ value;
      default:
        return value;
    }
  }

  bool overwrites() const {
    return operation == AtomicOperation::store || operation == AtomicOperation::exchange;
  }
  // As programs read a flag. A swap that fails, or a minimum that stands, was meant to write.
  bool only_looks() const {
    if (operation == AtomicOperation::compare_exchange) return operand == expected;
    return operation == AtomicOperation::load || (operand == 0 && !overwrites());
  }
  // Whether the order of many such updates leaves the result alone.
  bool commutes() const {
    return type < AtomicType::f32 && !overwrites() && operation != AtomicOperation::load &&
           operation != AtomicOperation::compare_exchange;
  }
};

template <class Bits>
std::uint64_t apply(const Update& update, unsigned order, void* pointer) {
  Block& block = *active_block;
  const Site& site = *context.site;
  const bool unordered = update.commutes() && !block.grid().launch().kernel->has(Kernel::observes);
  if (update.in_global_memory && !unordered) block.take_turn();
  if ((order & releases) != 0) wb_sim_fence(order);
  Access access{address_of(pointer), sizeof(Bits), false, Manner::atomic, &site};
  if (access.address % sizeof(Bits) != 0) {
    block.fail(cudaErrorMisalignedAddress, access.where(), "misaligned access",
               text("the address must be a multiple of ", sizeof(Bits)),
               "A value must start at a multiple of its own size: check offsets and row lengths "
               "where a pointer is cast.");
  }
  if (update.operation > AtomicOperation::store)
    block.announce(&BlockListener::atomic_done, site, !update.in_global_memory);
  const bool reads = !update.overwrites() || !site.has(Site::result_unused);
  if (reads && !block.access(access)) return 0;

  const std::atomic_ref<Bits> word(*static_cast<Bits*>(pointer));
  access.write = true;
  Bits old = reads ? word.load(std::memory_order_relaxed) : 0;
  // A write that changes nothing signals nothing.
  const bool changes = !reads || update.applied_to(old) != old;
  if (changes && !block.access(access)) return old;
  if (update.in_global_memory && unordered && block.grid().side_by_side()) {
    while (changes && !word.compare_exchange_weak(old, update.applied_to(old))) continue;
    return old;
  }
  if (update.in_global_memory && !unordered && (changes || update.only_looks()))
    block.note_signal(access.address, changes);
  if (changes) {
    word.store(update.applied_to(old), std::memory_order_relaxed);
    block.made_progress(!update.in_global_memory);
    if (update.operation == AtomicOperation::compare_exchange)
      block.announce(&BlockListener::swapped, site, access.address);
  }
  if (site.has(Site::result_unused)) return old;
  const bool extreme =
      update.operation == AtomicOperation::min || update.operation == AtomicOperation::max;
  block.note_poll(changes || extreme ? Poll::updated : Poll::read);
  return old;
}

}  // namespace
}  // namespace wb::sim

using namespace wb::sim;

uint64_t wb_sim_atomic(AtomicOperation operation, AtomicType type, unsigned order, void* address,
                       uint64_t operand, uint64_t expected) {
  const Update update{operation, type, operand, expected,
                      !active_block->shared().contains(address_of(address))};
  switch (type) {
    case AtomicType::u8:
      return apply<std::uint8_t>(update, order, address);
    case AtomicType::u16:
    case AtomicType::f16:
    case AtomicType::bf16:
      return apply<std::uint16_t>(update, order, address);
    case AtomicType::i64:
    case AtomicType::u64:
    case AtomicType::f64:
      return apply<std::uint64_t>(update, order, address);
    default:
      return apply<std::uint32_t>(update, order, address);
  }
}
