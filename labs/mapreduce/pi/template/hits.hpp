// What all four steps have in common. It is integer arithmetic on a counter-based generator, so the
// count does not depend on who computes which draw, or in what order.
#pragma once

#include "pi.hpp"

// How many of this draw's points lie inside the quarter circle: 0, 1 or 2.
WB_HOST_DEVICE static unsigned hits_in_draw(Darts darts, std::uint64_t draw) {
  //@@ See Darts in pi.hpp. The squares need 64 bits, and the second point may not count.
  WB_TODO();
}
