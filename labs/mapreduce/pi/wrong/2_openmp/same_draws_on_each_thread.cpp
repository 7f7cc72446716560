// Each thread starts at draw 0. The estimate looks fine, but rests on a part of the points.
#include "../../solution/hits.hpp"

static std::uint64_t count_hits(Darts darts, mr::Indices draws, int /*threads*/) {
  std::uint64_t hits = 0;
#pragma omp parallel for reduction(+ : hits)
  for (int half = 0; half < 2; ++half) {
    const std::size_t count = mr::even_part(draws.count, half, 2).count;
    for (std::size_t draw = 0; draw < count; ++draw) hits += hits_in_draw(darts, draw);
  }
  return hits;
}

WB_STEP(count_hits);
