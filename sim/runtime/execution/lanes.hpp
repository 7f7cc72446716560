// Sets of a warp's lanes, as bits.
#pragma once

namespace wb::sim {

inline unsigned lowest_lane(unsigned lanes) {
  return __builtin_ctz(lanes);
}

template <class Function>
void for_each_lane(unsigned lanes, Function function) {
  for (; lanes != 0; lanes &= lanes - 1) function(lowest_lane(lanes));
}

}  // namespace wb::sim
