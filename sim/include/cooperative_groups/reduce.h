#pragma once

#include "scan.h"

namespace cooperative_groups {

template <class T, class Operator>
WB_SIM_INLINE T reduce(const coalesced_group& group, T value, Operator combine) {
  if (__popc(group.size()) != 1) {
    return group.shfl(inclusive_scan(group, value, combine), group.size() - 1);
  }
  for (unsigned distance = group.size() / 2; distance > 0; distance /= 2) {
    value = combine(value, group.shfl_xor(value, distance));
  }
  return value;
}

}  // namespace cooperative_groups
