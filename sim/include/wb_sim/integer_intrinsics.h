// Bit counting, wide products, byte permutes, dot products and SIMD within a word.
#pragma once

#include <stdint.h>

#include <limits>

#include "vectors.h"

inline int __popc(unsigned x) {
  return __builtin_popcount(x);
}
inline int __popcll(unsigned long long x) {
  return __builtin_popcountll(x);
}
inline int __clz(int x) {
  return x == 0 ? 32 : __builtin_clz(x);
}
inline int __clzll(long long x) {
  return x == 0 ? 64 : __builtin_clzll(x);
}
inline int __ffs(int x) {
  return __builtin_ffs(x);
}
inline int __ffsll(long long x) {
  return __builtin_ffsll(x);
}

inline unsigned long long __brevll(unsigned long long x) {
  x = (x & 0x5555555555555555) << 1 | (x >> 1 & 0x5555555555555555);
  x = (x & 0x3333333333333333) << 2 | (x >> 2 & 0x3333333333333333);
  x = (x & 0x0f0f0f0f0f0f0f0f) << 4 | (x >> 4 & 0x0f0f0f0f0f0f0f0f);
  return __builtin_bswap64(x);
}
inline unsigned __brev(unsigned x) {
  return unsigned(__brevll(x) >> 32);
}

// The position of the offset-th set bit from `base` on, downwards if offset is negative.
inline unsigned __fns(unsigned mask, unsigned base, int offset) {
  if (offset == 0) return (mask >> base & 1) != 0 ? base : ~0U;
  const int step = offset > 0 ? 1 : -1;
  for (unsigned bit = base; bit < 32; bit += step) {
    if ((mask >> bit & 1) != 0 && (offset -= step) == 0) return bit;
  }
  return ~0U;
}

inline int __mulhi(int a, int b) {
  return int(int64_t(a) * b >> 32);
}
inline unsigned __umulhi(unsigned a, unsigned b) {
  return unsigned(uint64_t(a) * b >> 32);
}
inline long long __mul64hi(long long a, long long b) {
  return (long long)(__int128_t(a) * b >> 64);
}
inline unsigned long long __umul64hi(unsigned long long a, unsigned long long b) {
  return (unsigned long long)(__uint128_t(a) * b >> 64);
}
inline int __mul24(int a, int b) {
  return int(int64_t(int(unsigned(a) << 8) >> 8) * (int(unsigned(b) << 8) >> 8));
}
inline unsigned __umul24(unsigned a, unsigned b) {
  return (a & 0xffffff) * (b & 0xffffff);
}
inline int __hadd(int a, int b) {
  return int((int64_t(a) + b) >> 1);
}
inline int __rhadd(int a, int b) {
  return int((int64_t(a) + b + 1) >> 1);
}
inline unsigned __uhadd(unsigned a, unsigned b) {
  return unsigned((uint64_t(a) + b) >> 1);
}
inline unsigned __urhadd(unsigned a, unsigned b) {
  return unsigned((uint64_t(a) + b + 1) >> 1);
}
inline unsigned __sad(int a, int b, unsigned sum) {
  return sum + (a > b ? unsigned(a) - b : unsigned(b) - a);
}
inline unsigned __usad(unsigned a, unsigned b, unsigned sum) {
  return sum + (a > b ? a - b : b - a);
}

inline unsigned __funnelshift_lc(unsigned low, unsigned high, unsigned shift) {
  return unsigned((uint64_t(high) << 32 | low) << (shift < 32 ? shift : 32) >> 32);
}
inline unsigned __funnelshift_rc(unsigned low, unsigned high, unsigned shift) {
  return unsigned((uint64_t(high) << 32 | low) >> (shift < 32 ? shift : 32));
}
inline unsigned __funnelshift_l(unsigned low, unsigned high, unsigned shift) {
  return __funnelshift_lc(low, high, shift & 31);
}
inline unsigned __funnelshift_r(unsigned low, unsigned high, unsigned shift) {
  return __funnelshift_rc(low, high, shift & 31);
}

inline unsigned __byte_perm(unsigned low, unsigned high, unsigned selector) {
  const uint64_t bytes = uint64_t(high) << 32 | low;
  const auto pick = [=](int at) {
    return unsigned(bytes >> 8 * (selector >> 4 * at & 7) & 0xff) << 8 * at;
  };
  return pick(0) | pick(1) | pick(2) | pick(3);
}

namespace wb {
namespace sim {

template <class Part>
constexpr int part(unsigned word, int index) {
  return Part(word >> 8 * sizeof(Part) * index);
}

template <class Part>
constexpr int clamp_part(int value) {
  using Limits = std::numeric_limits<Part>;
  return value < Limits::min() ? Limits::min() : value > Limits::max() ? Limits::max() : value;
}

// Written without a loop, which the counters would have to step through.
template <class Part, class Function>
unsigned each_part(unsigned a, unsigned b, Function function) {
  const auto one = [=](int at) {
    const unsigned result = function(part<Part>(a, at), part<Part>(b, at));
    return (result & (sizeof(Part) == 1 ? 0xff : 0xffff)) << 8 * sizeof(Part) * at;
  };
  return one(0) | one(1) | (sizeof(Part) == 1 ? one(2) | one(3) : 0);
}

template <class Wide, class Byte>
unsigned dot_two(unsigned a, unsigned b) {
  return unsigned(part<Wide>(a, 0) * part<Byte>(b, 0)) +
         unsigned(part<Wide>(a, 1) * part<Byte>(b, 1));
}

template <class Vector>
unsigned packed(Vector vector) {
  unsigned word;
  __builtin_memcpy(&word, &vector, sizeof word);
  return word;
}

}  // namespace sim
}  // namespace wb

#define WB_SIM_DOTS(T, Byte, Half, Bytes, Halves)                        \
  inline T __dp4a(T a, T b, T sum) {                                     \
    return sum + wb::sim::dot_two<Byte, Byte>(a, b) +                    \
           wb::sim::dot_two<Byte, Byte>(a >> 16, b >> 16);               \
  }                                                                      \
  inline T __dp2a_lo(T a, T b, T sum) {                                  \
    return sum + wb::sim::dot_two<Half, Byte>(a, b);                     \
  }                                                                      \
  inline T __dp2a_hi(T a, T b, T sum) {                                  \
    return __dp2a_lo(a, b >> 16, sum);                                   \
  }                                                                      \
  inline T __dp4a(Bytes a, Bytes b, T sum) {                             \
    return __dp4a(T(wb::sim::packed(a)), T(wb::sim::packed(b)), sum);    \
  }                                                                      \
  inline T __dp2a_lo(Halves a, Bytes b, T sum) {                         \
    return __dp2a_lo(T(wb::sim::packed(a)), T(wb::sim::packed(b)), sum); \
  }                                                                      \
  inline T __dp2a_hi(Halves a, Bytes b, T sum) {                         \
    return __dp2a_hi(T(wb::sim::packed(a)), T(wb::sim::packed(b)), sum); \
  }
WB_SIM_DOTS(int, int8_t, int16_t, char4, short2)
WB_SIM_DOTS(unsigned, uint8_t, uint16_t, uchar4, ushort2)
#undef WB_SIM_DOTS

#define WB_SIM_SIMD_WIDTH(name, Type, formula)                                   \
  template <class Part = Type>                                                   \
  unsigned name(unsigned x, unsigned y) {                                        \
    return wb::sim::each_part<Part>(x, y, [](int a, int b) { return formula; }); \
  }
#define WB_SIM_SIMD(name, sign, formula) \
  WB_SIM_SIMD_WIDTH(name##2, sign##16_t, formula) WB_SIM_SIMD_WIDTH(name##4, sign##8_t, formula)
#define WB_SIM_SIMD_SIGNS(name, formula) \
  WB_SIM_SIMD(name##s, int, formula) WB_SIM_SIMD(name##u, uint, formula)
#define WB_SIM_SIMD_COMPARE(name, comparison) \
  WB_SIM_SIMD_SIGNS(__vcmp##name, -int(comparison)) WB_SIM_SIMD_SIGNS(__vset##name, int(comparison))
WB_SIM_SIMD(__vadd, uint, a + b)
WB_SIM_SIMD(__vsub, uint, a - b)
WB_SIM_SIMD(__vaddus, uint, wb::sim::clamp_part<Part>(a + b))
WB_SIM_SIMD(__vaddss, int, wb::sim::clamp_part<Part>(a + b))
WB_SIM_SIMD(__vsubus, uint, wb::sim::clamp_part<Part>(a - b))
WB_SIM_SIMD(__vsubss, int, wb::sim::clamp_part<Part>(a - b))
WB_SIM_SIMD(__vhaddu, uint, (a + b) >> 1)
WB_SIM_SIMD(__vcmpeq, uint, -int(a == b))
WB_SIM_SIMD(__vcmpne, uint, -int(a != b))
WB_SIM_SIMD(__vseteq, uint, int(a == b))
WB_SIM_SIMD(__vsetne, uint, int(a != b))
WB_SIM_SIMD_SIGNS(__vavg, (a + b + (a + b >= 0)) >> 1)
WB_SIM_SIMD_SIGNS(__vabsdiff, a > b ? a - b : b - a)
WB_SIM_SIMD_SIGNS(__vmin, a < b ? a : b)
WB_SIM_SIMD_SIGNS(__vmax, a > b ? a : b)
WB_SIM_SIMD_COMPARE(gt, a > b)
WB_SIM_SIMD_COMPARE(ge, a >= b)
WB_SIM_SIMD_COMPARE(lt, a < b)
WB_SIM_SIMD_COMPARE(le, a <= b)
#undef WB_SIM_SIMD_COMPARE
#undef WB_SIM_SIMD_SIGNS
#undef WB_SIM_SIMD
#undef WB_SIM_SIMD_WIDTH

#define WB_SIM_SIMD_DERIVED(parts, sum_of_parts)                    \
  template <class = void>                                           \
  unsigned __vneg##parts(unsigned x) {                              \
    return __vsub##parts(0, x);                                     \
  }                                                                 \
  template <class = void>                                           \
  unsigned __vnegss##parts(unsigned x) {                            \
    return __vsubss##parts(0, x);                                   \
  }                                                                 \
  template <class = void>                                           \
  unsigned __vabs##parts(unsigned x) {                              \
    return __vabsdiffs##parts(x, 0);                                \
  }                                                                 \
  template <class = void>                                           \
  unsigned __vabsss##parts(unsigned x) {                            \
    return __vmaxs##parts(x, __vnegss##parts(x));                   \
  }                                                                 \
  template <class = void>                                           \
  unsigned __vsadu##parts(unsigned x, unsigned y) {                 \
    return sum_of_parts(__vabsdiffu##parts(x, y), 0x01010101U, 0U); \
  }                                                                 \
  template <class = void>                                           \
  unsigned __vsads##parts(unsigned x, unsigned y) {                 \
    return sum_of_parts(__vabsdiffs##parts(x, y), 0x01010101U, 0U); \
  }
WB_SIM_SIMD_DERIVED(2, __dp2a_lo)
WB_SIM_SIMD_DERIVED(4, __dp4a)
#undef WB_SIM_SIMD_DERIVED

#define WB_SIM_THREE_WAY(suffix, T)                   \
  inline T __vimin3_##suffix(T a, T b, T c) {         \
    return a < b ? (a < c ? a : c) : (b < c ? b : c); \
  }                                                   \
  inline T __vimax3_##suffix(T a, T b, T c) {         \
    return a > b ? (a > c ? a : c) : (b > c ? b : c); \
  }
WB_SIM_THREE_WAY(s32, int)
WB_SIM_THREE_WAY(u32, unsigned)
#undef WB_SIM_THREE_WAY
