// Reinterpreting and converting numbers, with the GPU's rounding and saturation.
#pragma once

#include <math.h>

#include <limits>

#include "runtime_overloads.h"

namespace wb {
namespace sim {

template <class T>
WB_SIM_INLINE uint64_t to_bits(T value) {
  uint64_t bits = 0;
  __builtin_memcpy(&bits, &value, sizeof value);
  return bits;
}

template <class T>
WB_SIM_INLINE T from_bits(uint64_t bits) {
  T value;
  __builtin_memcpy((void*)&value, &bits, sizeof value);
  return value;
}

// NaN becomes 0 where a float is converted to 32 bits or fewer, and the top bit alone otherwise.
template <class Integer, class Real>
constexpr Integer saturate(Real value) {
  using Limits = std::numeric_limits<Integer>;
  if (__builtin_isnan(value)) {
    return sizeof(Real) == 4 && sizeof(Integer) <= 4 ? 0
                                                     : Integer(1ULL << (8 * sizeof(Integer) - 1));
  }
  if (value <= Real(Limits::min())) return Limits::min();
  if (value >= Real(Limits::max())) return Limits::max();
  return Integer(value);
}

// To nearest, towards zero, up, down.
enum class Rounding { rn, rz, ru, rd };

// Corrects the nearest value, given the sign of (exact - nearest).
template <class Real, class Error>
Real directed(Real nearest, Error error, Rounding rounding) {
  const bool up =
      error > 0 && (rounding == Rounding::ru || (rounding == Rounding::rz && nearest < 0));
  const bool down =
      error < 0 && (rounding == Rounding::rd || (rounding == Rounding::rz && nearest > 0));
  return up || down ? nextafter(nearest, Real(up ? INFINITY : -INFINITY)) : nearest;
}

template <class Real, class From>
Real narrow(From value, Rounding rounding) {
  const Real nearest = Real(value);
  return directed(nearest, (long double)value - (long double)nearest, rounding);
}

}  // namespace sim
}  // namespace wb

#define WB_SIM_REINTERPRET(name, To, From)                  \
  WB_SIM_INLINE To name(From value) {                       \
    return wb::sim::from_bits<To>(wb::sim::to_bits(value)); \
  }
WB_SIM_REINTERPRET(__float_as_int, int, float)
WB_SIM_REINTERPRET(__float_as_uint, unsigned, float)
WB_SIM_REINTERPRET(__int_as_float, float, int)
WB_SIM_REINTERPRET(__uint_as_float, float, unsigned)
WB_SIM_REINTERPRET(__double_as_longlong, long long, double)
WB_SIM_REINTERPRET(__longlong_as_double, double, long long)
WB_SIM_REINTERPRET(__double2loint, int, double)
#undef WB_SIM_REINTERPRET

inline int __double2hiint(double value) {
  return int(wb::sim::to_bits(value) >> 32);
}
inline double __hiloint2double(int high, int low) {
  return wb::sim::from_bits<double>(uint64_t(unsigned(high)) << 32 | unsigned(low));
}

#define WB_SIM_TO_INTEGER(name, To, From)           \
  inline To name##_rn(From value) {                 \
    return wb::sim::saturate<To>(nearbyint(value)); \
  }                                                 \
  inline To name##_rz(From value) {                 \
    return wb::sim::saturate<To>(value);            \
  }                                                 \
  inline To name##_ru(From value) {                 \
    return wb::sim::saturate<To>(ceil(value));      \
  }                                                 \
  inline To name##_rd(From value) {                 \
    return wb::sim::saturate<To>(floor(value));     \
  }
WB_SIM_TO_INTEGER(__float2int, int, float)
WB_SIM_TO_INTEGER(__float2uint, unsigned, float)
WB_SIM_TO_INTEGER(__float2ll, long long, float)
WB_SIM_TO_INTEGER(__float2ull, unsigned long long, float)
WB_SIM_TO_INTEGER(__double2int, int, double)
WB_SIM_TO_INTEGER(__double2uint, unsigned, double)
WB_SIM_TO_INTEGER(__double2ll, long long, double)
WB_SIM_TO_INTEGER(__double2ull, unsigned long long, double)
#undef WB_SIM_TO_INTEGER

#define WB_SIM_TO_REAL(name, To, From)                        \
  inline To name##_rn(From value) {                           \
    return To(value);                                         \
  }                                                           \
  inline To name##_rz(From value) {                           \
    return wb::sim::narrow<To>(value, wb::sim::Rounding::rz); \
  }                                                           \
  inline To name##_ru(From value) {                           \
    return wb::sim::narrow<To>(value, wb::sim::Rounding::ru); \
  }                                                           \
  inline To name##_rd(From value) {                           \
    return wb::sim::narrow<To>(value, wb::sim::Rounding::rd); \
  }
WB_SIM_TO_REAL(__int2float, float, int)
WB_SIM_TO_REAL(__uint2float, float, unsigned)
WB_SIM_TO_REAL(__ll2float, float, long long)
WB_SIM_TO_REAL(__ull2float, float, unsigned long long)
WB_SIM_TO_REAL(__double2float, float, double)
WB_SIM_TO_REAL(__int2double, double, int)
WB_SIM_TO_REAL(__uint2double, double, unsigned)
WB_SIM_TO_REAL(__ll2double, double, long long)
WB_SIM_TO_REAL(__ull2double, double, unsigned long long)
#undef WB_SIM_TO_REAL
