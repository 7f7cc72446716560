// Counts both points of the last draw, even if N is odd.
#include "../../solution/hits.hpp"

WB_STEP(+[](Darts darts, mr::Indices draws, int /*threads*/) {
  darts.points = 2 * darts.draws();
  std::uint64_t hits = 0;
  for (std::size_t i = draws.count; i > 0; --i) hits += hits_in_draw(darts, draws[i - 1]);
  return hits;
});
