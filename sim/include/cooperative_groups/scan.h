// Scans over a tile or a coalesced group, and the operators that they and reduce take.
#pragma once

#include "../cooperative_groups.h"

namespace cooperative_groups {

#define WB_SIM_OPERATOR(name, formula)               \
  template <class T>                                 \
  struct name {                                      \
    T operator()(T a, T b) const { return formula; } \
  };
WB_SIM_OPERATOR(plus, a + b)
WB_SIM_OPERATOR(less, b < a ? b : a)
WB_SIM_OPERATOR(greater, a < b ? b : a)
WB_SIM_OPERATOR(bit_and, a& b)
WB_SIM_OPERATOR(bit_or, a | b)
WB_SIM_OPERATOR(bit_xor, a ^ b)
#undef WB_SIM_OPERATOR

template <class T, class Operator = plus<T>>
WB_SIM_INLINE T inclusive_scan(const coalesced_group& group, T value, Operator combine = {}) {
  for (unsigned distance = 1; distance < group.size(); distance *= 2) {
    const T earlier = group.shfl_up(value, distance);
    if (group.thread_rank() >= distance) value = combine(value, earlier);
  }
  return value;
}

template <class T, class Operator = plus<T>>
WB_SIM_INLINE T exclusive_scan(const coalesced_group& group, T value, Operator combine = {}) {
  const T earlier = group.shfl_up(inclusive_scan(group, value, combine), 1);
  return group.thread_rank() == 0 ? T{} : earlier;
}

}  // namespace cooperative_groups
