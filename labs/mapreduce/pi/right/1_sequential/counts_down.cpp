// Goes through the draws backwards.
#include "hits.hpp"

static std::uint64_t count_hits(Darts darts, mr::Indices draws, int /*threads*/) {
  std::uint64_t hits = 0;
  for (std::size_t left = draws.count; left > 0; --left)
    hits += hits_in_draw(darts, draws[left - 1]);
  return hits;
}

WB_STEP(count_hits);
