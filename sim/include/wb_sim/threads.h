// A thread's position, barriers, fences, warp operations, and loads and stores with cache hints.
#pragma once

#include "conversions.h"
#include "entry_points.h"

// To any one simulated thread these never change, and saying so keeps them out of the hooks.
extern "C" {
extern __thread const uint3 threadIdx __attribute__((tls_model("initial-exec")));
extern __thread const uint3 blockIdx __attribute__((tls_model("initial-exec")));
extern __thread const uint3 blockDim __attribute__((tls_model("initial-exec")));
extern __thread const uint3 gridDim __attribute__((tls_model("initial-exec")));
}
constexpr int warpSize = 32;

namespace wb {
namespace sim {

WB_SIM_INLINE int all_agree(BarrierVotes votes) {
  return votes.agreeing == votes.threads;
}

template <class T>
WB_SIM_INLINE T shuffle(unsigned mask, T value, unsigned source) {
  static_assert(sizeof(T) <= 8, "a shuffle moves at most 8 bytes");
  return from_bits<T>(warp_collective(WarpOperation::shuffle, mask, to_bits(value), source));
}

// CUDA overloads its warp functions for int and wider types, so narrower ones are promoted.
template <class T>
using Promoted =
    std::conditional_t<(std::is_integral<T>::value && sizeof(T) < 4) || std::is_enum<T>::value, int,
                       T>;

}  // namespace sim
}  // namespace wb

// Numbered, because the optimiser may merge two barriers or duplicate one.
#define __syncthreads() ((void)::wb::sim::block_barrier(__COUNTER__, false))
#define __syncthreads_count(...) (::wb::sim::block_barrier(__COUNTER__, (__VA_ARGS__)).agreeing)
#define __syncthreads_or(...) \
  (int(::wb::sim::block_barrier(__COUNTER__, (__VA_ARGS__)).agreeing > 0))
#define __syncthreads_and(...) \
  (::wb::sim::all_agree(::wb::sim::block_barrier(__COUNTER__, (__VA_ARGS__))))

WB_SIM_INLINE void __threadfence_block() {
  wb::sim::memory_fence(false);
}
WB_SIM_INLINE void __threadfence() {
  wb::sim::memory_fence(true);
}
WB_SIM_INLINE void __threadfence_system() {
  wb::sim::memory_fence(true);
}
WB_SIM_INLINE void __nanosleep(unsigned) {
  wb::sim::pause_thread();
}
[[noreturn]] WB_SIM_INLINE void __trap() {
  wb::sim::trap();
}

WB_SIM_INLINE unsigned __isShared(const void* address) {
  return wb::sim::is_shared(address);
}

inline long long clock64() {
  timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1000000000LL + now.tv_nsec;
}

WB_SIM_INLINE unsigned __activemask() {
  return wb::sim::active_lanes();
}
WB_SIM_INLINE void __syncwarp(unsigned mask = 0xffffffff) {
  wb::sim::warp_collective(wb::sim::WarpOperation::sync, mask, 0, 0);
}

template <class T>
WB_SIM_INLINE wb::sim::Promoted<T> __shfl_sync(unsigned mask, T value, int source, int width = 32) {
  const unsigned first = wb::sim::lane_index() & -width;
  return wb::sim::shuffle<wb::sim::Promoted<T>>(mask, value, first + (source & (width - 1)));
}
template <class T>
WB_SIM_INLINE wb::sim::Promoted<T> __shfl_up_sync(unsigned mask, T value, unsigned delta,
                                                  int width = 32) {
  const unsigned lane = wb::sim::lane_index();
  delta &= 31;
  return wb::sim::shuffle<wb::sim::Promoted<T>>(mask, value,
                                                lane - delta * ((lane & (width - 1)) >= delta));
}
template <class T>
WB_SIM_INLINE wb::sim::Promoted<T> __shfl_down_sync(unsigned mask, T value, unsigned delta,
                                                    int width = 32) {
  const unsigned lane = wb::sim::lane_index();
  delta &= 31;
  return wb::sim::shuffle<wb::sim::Promoted<T>>(
      mask, value, lane + delta * (lane + delta <= (lane | (width - 1))));
}
template <class T>
WB_SIM_INLINE wb::sim::Promoted<T> __shfl_xor_sync(unsigned mask, T value, int lane_mask,
                                                   int width = 32) {
  const unsigned lane = wb::sim::lane_index();
  lane_mask &= 31;
  return wb::sim::shuffle<wb::sim::Promoted<T>>(
      mask, value, lane ^ (lane_mask * ((lane ^ lane_mask) <= (lane | (width - 1)))));
}

WB_SIM_INLINE unsigned __ballot_sync(unsigned mask, int predicate) {
  return wb::sim::warp_collective(wb::sim::WarpOperation::ballot, mask, predicate != 0, 0);
}
WB_SIM_INLINE int __any_sync(unsigned mask, int predicate) {
  return __ballot_sync(mask, predicate) != 0;
}
WB_SIM_INLINE int __all_sync(unsigned mask, int predicate) {
  return __ballot_sync(mask, !predicate) == 0;
}
WB_SIM_INLINE int __uni_sync(unsigned mask, int predicate) {
  return __all_sync(mask, predicate) | !__any_sync(mask, predicate);
}

template <class T>
WB_SIM_INLINE unsigned __match_any_sync(unsigned mask, T value) {
  return wb::sim::warp_collective(wb::sim::WarpOperation::match, mask, wb::sim::to_bits(value), 0);
}
template <class T>
WB_SIM_INLINE unsigned __match_all_sync(unsigned mask, T value, int* all_match) {
  *all_match = __match_any_sync(mask, value) == __ballot_sync(mask, 1);
  return *all_match ? mask : 0;
}

#define WB_SIM_REDUCTION(name, operation, T)                                                   \
  WB_SIM_INLINE T name(unsigned mask, T value) {                                               \
    return T(                                                                                  \
        wb::sim::warp_collective(wb::sim::WarpOperation::operation, mask, int64_t(value), 0)); \
  }
WB_SIM_REDUCTION(__reduce_add_sync, add, int)
WB_SIM_REDUCTION(__reduce_min_sync, min, int)
WB_SIM_REDUCTION(__reduce_max_sync, max, int)
WB_SIM_REDUCTION(__reduce_add_sync, add, unsigned)
WB_SIM_REDUCTION(__reduce_min_sync, min, unsigned)
WB_SIM_REDUCTION(__reduce_max_sync, max, unsigned)
WB_SIM_REDUCTION(__reduce_and_sync, bit_and, unsigned)
WB_SIM_REDUCTION(__reduce_or_sync, bit_or, unsigned)
WB_SIM_REDUCTION(__reduce_xor_sync, bit_xor, unsigned)
#undef WB_SIM_REDUCTION

#define WB_SIM_LOAD(name)                  \
  template <class T>                       \
  WB_SIM_INLINE T name(const T* address) { \
    return *address;                       \
  }
#define WB_SIM_STORE(name)                                         \
  template <class T>                                               \
  WB_SIM_INLINE void name(T* address, std::remove_cv_t<T> value) { \
    *address = value;                                              \
  }
WB_SIM_LOAD(__ldg)
WB_SIM_LOAD(__ldca)
WB_SIM_LOAD(__ldcg)
WB_SIM_LOAD(__ldcs)
WB_SIM_LOAD(__ldlu)
WB_SIM_LOAD(__ldcv)
WB_SIM_STORE(__stwb)
WB_SIM_STORE(__stcg)
WB_SIM_STORE(__stcs)
WB_SIM_STORE(__stwt)
#undef WB_SIM_LOAD
#undef WB_SIM_STORE

#ifndef __clang__
#define __builtin_assume(condition) ((void)0)
#endif
