// atomicAdd and its relatives, for the types that a GPU has them for.
#pragma once

#include "conversions.h"
#include "entry_points.h"

#define WB_SIM_ATOMIC_SCOPE(name, operation, T, type)                                        \
  WB_SIM_INLINE T name(T* address, T value) {                                                \
    return wb::sim::from_bits<T>(wb::sim::atomic_update(wb::sim::AtomicOperation::operation, \
                                                        wb::sim::AtomicType::type, address,  \
                                                        wb::sim::to_bits(value), 0));        \
  }
#define WB_SIM_ATOMIC(name, ...)                 \
  WB_SIM_ATOMIC_SCOPE(name, __VA_ARGS__)         \
  WB_SIM_ATOMIC_SCOPE(name##_block, __VA_ARGS__) \
  WB_SIM_ATOMIC_SCOPE(name##_system, __VA_ARGS__)
#define WB_SIM_INTEGER_ATOMICS(name, operation) \
  WB_SIM_ATOMIC(name, operation, int, i32)      \
  WB_SIM_ATOMIC(name, operation, unsigned, u32) \
  WB_SIM_ATOMIC(name, operation, unsigned long long, u64)

WB_SIM_INTEGER_ATOMICS(atomicAdd, add)
WB_SIM_INTEGER_ATOMICS(atomicExch, exchange)
WB_SIM_INTEGER_ATOMICS(atomicMin, min)
WB_SIM_INTEGER_ATOMICS(atomicMax, max)
WB_SIM_INTEGER_ATOMICS(atomicAnd, bit_and)
WB_SIM_INTEGER_ATOMICS(atomicOr, bit_or)
WB_SIM_INTEGER_ATOMICS(atomicXor, bit_xor)
WB_SIM_ATOMIC(atomicAdd, add, float, f32)
WB_SIM_ATOMIC(atomicSub, subtract, int, i32)
WB_SIM_ATOMIC(atomicSub, subtract, unsigned, u32)
WB_SIM_ATOMIC(atomicExch, exchange, float, f32)
WB_SIM_ATOMIC(atomicMin, min, long long, i64)
WB_SIM_ATOMIC(atomicMax, max, long long, i64)
WB_SIM_ATOMIC(atomicAnd, bit_and, long long, i64)
WB_SIM_ATOMIC(atomicOr, bit_or, long long, i64)
WB_SIM_ATOMIC(atomicXor, bit_xor, long long, i64)
WB_SIM_ATOMIC(atomicInc, increment, unsigned, u32)
WB_SIM_ATOMIC(atomicDec, decrement, unsigned, u32)
// A template, so that a program's own version under `#if __CUDA_ARCH__ < 600` does not clash.
template <class = void>
WB_SIM_ATOMIC(atomicAdd, add, double, f64)
#define WB_SIM_COMPARE_EXCHANGE(name, T, type)                                               \
  WB_SIM_INLINE T name(T* address, T expected, T value) {                                    \
    return (T)(wb::sim::atomic_update(wb::sim::AtomicOperation::compare_exchange,            \
                                      wb::sim::AtomicType::type, address, value, expected)); \
  }
#define WB_SIM_COMPARE_EXCHANGES(name)         \
  WB_SIM_COMPARE_EXCHANGE(name, int, i32)      \
  WB_SIM_COMPARE_EXCHANGE(name, unsigned, u32) \
  WB_SIM_COMPARE_EXCHANGE(name, unsigned long long, u64)
WB_SIM_COMPARE_EXCHANGES(atomicCAS) WB_SIM_COMPARE_EXCHANGES(atomicCAS_block)
    WB_SIM_COMPARE_EXCHANGES(atomicCAS_system)
        WB_SIM_COMPARE_EXCHANGE(atomicCAS, unsigned short, u16)

            WB_SIM_INLINE float2 atomicAdd(float2* address, float2 value) {
  return {atomicAdd(&address->x, value.x), atomicAdd(&address->y, value.y)};
}
WB_SIM_INLINE float4 atomicAdd(float4* address, float4 value) {
  return {atomicAdd(&address->x, value.x), atomicAdd(&address->y, value.y),
          atomicAdd(&address->z, value.z), atomicAdd(&address->w, value.w)};
}

#undef WB_SIM_COMPARE_EXCHANGES
#undef WB_SIM_COMPARE_EXCHANGE
#undef WB_SIM_INTEGER_ATOMICS
#undef WB_SIM_ATOMIC
#undef WB_SIM_ATOMIC_SCOPE
