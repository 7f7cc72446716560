// What all four steps have in common. It is integer arithmetic on a counter-based generator, so the
// count does not depend on who computes which draw, or in what order.
#pragma once

#include "pi.hpp"

// How many of this draw's points lie inside the quarter circle: 0, 1 or 2.
WB_HOST_DEVICE static unsigned hits_in_draw(Darts darts, std::uint64_t draw) {
  //@@ See Darts in pi.hpp. The squares need 64 bits, and the second point may not count.
  //@@ begin
  const auto is_inside = [](std::uint32_t x_word, std::uint32_t y_word) {
    const std::uint32_t x = x_word >> 1;
    const std::uint32_t y = y_word >> 1;
    return std::uint64_t{x} * x + std::uint64_t{y} * y < Darts::radius * Darts::radius;
  };
  const wb::RandomBlock random = wb::philox(darts.seed, draw);
  const bool first_hits = is_inside(random.word[0], random.word[1]);
  const bool second_hits = is_inside(random.word[2], random.word[3]);
  return first_hits + (second_hits && draw < darts.points / 2);
  //@@ end
}
