// atomicAdd and its relatives. Only one block at a time gets here, so they need no real atomics.
#include <algorithm>
#include <cstring>
#include <type_traits>

#include "execution/block.hpp"
#include "execution/grid.hpp"

namespace wb::sim {
namespace {

template <class T>
T updated(AtomicOperation operation, T old, T operand, T expected) {
  if constexpr (std::is_floating_point_v<T>) {
    return operation == AtomicOperation::add ? old + operand : operand;
  } else {
    using Unsigned = std::make_unsigned_t<T>;
    switch (operation) {
      case AtomicOperation::add:
        return Unsigned(old) + Unsigned(operand);
      case AtomicOperation::subtract:
        return Unsigned(old) - Unsigned(operand);
      case AtomicOperation::compare_exchange:
        return old == expected ? operand : old;
      case AtomicOperation::min:
        return std::min(old, operand);
      case AtomicOperation::max:
        return std::max(old, operand);
      case AtomicOperation::increment:
        return old >= operand ? 0 : old + 1;
      case AtomicOperation::decrement:
        return old == 0 || old > operand ? operand : old - 1;
      case AtomicOperation::bit_and:
        return old & operand;
      case AtomicOperation::bit_or:
        return old | operand;
      case AtomicOperation::bit_xor:
        return old ^ operand;
      case AtomicOperation::exchange:
        break;
    }
    return operand;
  }
}

template <class T>
T low_bytes(std::uint64_t bits) {
  T value;
  std::memcpy(&value, &bits, sizeof value);
  return value;
}

template <class T>
std::uint64_t apply(AtomicOperation operation, std::uint64_t old, std::uint64_t operand,
                    std::uint64_t expected) {
  const T value =
      updated(operation, low_bytes<T>(old), low_bytes<T>(operand), low_bytes<T>(expected));
  std::uint64_t bits = 0;
  std::memcpy(&bits, &value, sizeof value);
  return bits;
}

struct TypeHandler {
  std::size_t bytes;
  std::uint64_t (*apply)(AtomicOperation, std::uint64_t, std::uint64_t, std::uint64_t);
};

// In the order of AtomicType.
constexpr TypeHandler handlers[] = {{2, apply<std::uint16_t>}, {4, apply<std::int32_t>},
                                    {4, apply<std::uint32_t>}, {8, apply<std::int64_t>},
                                    {8, apply<std::uint64_t>}, {4, apply<float>},
                                    {8, apply<double>}};

}  // namespace

std::uint64_t atomic_update(AtomicOperation operation, AtomicType type, void* address,
                            std::uint64_t operand, std::uint64_t expected) {
  const DeviceCall block;
  const CallSite at = call_site();
  const TypeHandler& handler = handlers[static_cast<int>(type)];
  const Access access{address_of(address), handler.bytes, false, Manner::atomic, at.pc};
  const bool checked = block->begin_atomic(access);
  std::uint64_t old = 0;
  std::memcpy(&old, address, access.bytes);
  const std::uint64_t value = handler.apply(operation, old, operand, expected);
  if (value != old) {
    block->change_atomically(access, checked);
    std::memcpy(address, &value, access.bytes);
  }
  const bool extreme = operation == AtomicOperation::min || operation == AtomicOperation::max;
  block->note_poll(value != old || extreme ? Poll::updated : Poll::read, at);
  return old;
}

}  // namespace wb::sim
