// The maths functions that CUDA adds to the C library's.
#pragma once

#include <math.h>
#include <stdlib.h>

#include "conversions.h"

namespace wb {
namespace sim {

// Done in the runtime, where the optimiser can neither fuse nor fold them.
enum class Arithmetic { add, subtract, multiply, divide, root, fused };
float rounded(Arithmetic operation, Rounding rounding, float a, float b, float c);
double rounded(Arithmetic operation, Rounding rounding, double a, double b, double c);
double sine_of_half_turns(double x);
double cosine_of_half_turns(double x);
double inverse_complementary_error(double y);

}  // namespace sim
}  // namespace wb

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and names
#define WB_SIM_MIN_MAX(Result, A, B)      \
  constexpr Result min(A a, B b) {        \
    return (Result)a < (Result)b ? a : b; \
  }                                       \
  constexpr Result max(A a, B b) {        \
    return (Result)a > (Result)b ? a : b; \
  }
#define WB_SIM_INTEGER_MIN_MAX(T)                    \
  WB_SIM_MIN_MAX(T, T, T)                            \
  WB_SIM_MIN_MAX(unsigned T, unsigned T, unsigned T) \
  WB_SIM_MIN_MAX(unsigned T, unsigned T, T)          \
  WB_SIM_MIN_MAX(unsigned T, T, unsigned T)
WB_SIM_INTEGER_MIN_MAX(int)
WB_SIM_INTEGER_MIN_MAX(long)
WB_SIM_INTEGER_MIN_MAX(long long)
#undef WB_SIM_INTEGER_MIN_MAX
#undef WB_SIM_MIN_MAX

#define WB_SIM_MIN_MAX(Result, A, B)   \
  inline Result min(A a, B b) {        \
    return fmin(Result(a), Result(b)); \
  }                                    \
  inline Result max(A a, B b) {        \
    return fmax(Result(a), Result(b)); \
  }
WB_SIM_MIN_MAX(float, float, float)
WB_SIM_MIN_MAX(double, double, double)
WB_SIM_MIN_MAX(double, float, double)
WB_SIM_MIN_MAX(double, double, float)
#undef WB_SIM_MIN_MAX

constexpr unsigned umin(unsigned a, unsigned b) {
  return min(a, b);
}
constexpr unsigned umax(unsigned a, unsigned b) {
  return max(a, b);
}
constexpr long long llmin(long long a, long long b) {
  return min(a, b);
}
constexpr long long llmax(long long a, long long b) {
  return max(a, b);
}
constexpr unsigned long long ullmin(unsigned long long a, unsigned long long b) {
  return min(a, b);
}
constexpr unsigned long long ullmax(unsigned long long a, unsigned long long b) {
  return max(a, b);
}

// Templates, so that a C library or a program that has a function of the same name wins.
#define WB_SIM_UNARY(name, formula)                                           \
  template <class = void>                                                     \
  double name(double x) {                                                     \
    return formula;                                                           \
  }                                                                           \
  template <class = void>                                                     \
  float name##f(float x) {                                                    \
    return float(name<>(double(x)));                                          \
  }                                                                           \
  template <class T, class = std::enable_if_t<std::is_same<T, float>::value>> \
  float name(T x) {                                                           \
    return name##f<>(x);                                                      \
  }
WB_SIM_UNARY(rsqrt, 1 / sqrt(x))
WB_SIM_UNARY(rcbrt, 1 / cbrt(x))
WB_SIM_UNARY(sinpi, wb::sim::sine_of_half_turns(x))
WB_SIM_UNARY(cospi, wb::sim::cosine_of_half_turns(x))
WB_SIM_UNARY(erfcinv, wb::sim::inverse_complementary_error(x))
WB_SIM_UNARY(erfinv, wb::sim::inverse_complementary_error(1 - x))
WB_SIM_UNARY(erfcx, exp(x* x) * erfc(x))
WB_SIM_UNARY(normcdf, erfc(-x* M_SQRT1_2) / 2)
WB_SIM_UNARY(normcdfinv, -M_SQRT2* wb::sim::inverse_complementary_error(2 * x))
#undef WB_SIM_UNARY

inline double rhypot(double x, double y) {
  return 1 / hypot(x, y);
}
inline double norm3d(double x, double y, double z) {
  return hypot(hypot(x, y), z);
}
inline double rnorm3d(double x, double y, double z) {
  return 1 / norm3d(x, y, z);
}
inline double norm4d(double x, double y, double z, double w) {
  return hypot(norm3d(x, y, z), w);
}
inline float rhypotf(float x, float y) {
  return float(rhypot(x, y));
}
inline float norm3df(float x, float y, float z) {
  return float(norm3d(x, y, z));
}
inline float rnorm3df(float x, float y, float z) {
  return float(rnorm3d(x, y, z));
}
inline float norm4df(float x, float y, float z, float w) {
  return float(norm4d(x, y, z, w));
}
inline float fdividef(float x, float y) {
  return x / y;
}

WB_SIM_INLINE void sincospi(double x, double* sine, double* cosine) {
  *sine = sinpi(x);
  *cosine = cospi(x);
}
WB_SIM_INLINE void sincospif(float x, float* sine, float* cosine) {
  *sine = sinpif(x);
  *cosine = cospif(x);
}

// The fast approximations are exact here. glibc declares, but does not export, the same names.
#define __sinf(x) sinf(x)
#define __cosf(x) cosf(x)
#define __tanf(x) tanf(x)
#define __tanhf(x) tanhf(x)
#define __expf(x) expf(x)
#define __exp10f(x) exp10f(x)
#define __logf(x) logf(x)
#define __log2f(x) log2f(x)
#define __log10f(x) log10f(x)
#define __powf(x, y) powf(x, y)
#define __sincosf(x, sine, cosine) sincosf(x, sine, cosine)
inline float __fdividef(float x, float y) {
  return x / y;
}
inline float __frsqrt_rn(float x) {
  return rsqrtf(x);
}
inline float __saturatef(float x) {
  return x > 0 ? (x < 1 ? x : 1) : 0;
}

#define WB_SIM_ROUNDED(operation, mode, a, b, c) \
  wb::sim::rounded(wb::sim::Arithmetic::operation, wb::sim::Rounding::mode, a, b, c)
#define WB_SIM_ARITHMETIC(T, prefix, fused_name, mode) \
  inline T prefix##add_##mode(T a, T b) {              \
    return WB_SIM_ROUNDED(add, mode, a, b, b);         \
  }                                                    \
  inline T prefix##sub_##mode(T a, T b) {              \
    return WB_SIM_ROUNDED(subtract, mode, a, b, b);    \
  }                                                    \
  inline T prefix##mul_##mode(T a, T b) {              \
    return WB_SIM_ROUNDED(multiply, mode, a, b, b);    \
  }                                                    \
  inline T prefix##div_##mode(T a, T b) {              \
    return WB_SIM_ROUNDED(divide, mode, a, b, b);      \
  }                                                    \
  inline T prefix##rcp_##mode(T a) {                   \
    return WB_SIM_ROUNDED(divide, mode, T(1), a, a);   \
  }                                                    \
  inline T prefix##sqrt_##mode(T a) {                  \
    return WB_SIM_ROUNDED(root, mode, a, a, a);        \
  }                                                    \
  inline T fused_name##_##mode(T a, T b, T c) {        \
    return WB_SIM_ROUNDED(fused, mode, a, b, c);       \
  }
#define WB_SIM_ROUNDING(mode) \
  WB_SIM_ARITHMETIC(float, __f, __fmaf, mode) WB_SIM_ARITHMETIC(double, __d, __fma, mode)
WB_SIM_ROUNDING(rn)
WB_SIM_ROUNDING(rz)
WB_SIM_ROUNDING(ru)
WB_SIM_ROUNDING(rd)
#undef WB_SIM_ROUNDING
#undef WB_SIM_ARITHMETIC
#undef WB_SIM_ROUNDED
// NOLINTEND(bugprone-macro-parentheses)
