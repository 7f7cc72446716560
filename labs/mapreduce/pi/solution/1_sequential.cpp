// Step 1: one loop over the draws. It stores no point, so any number of them fits in memory.
// Write hits.hpp first.
#include "hits.hpp"

namespace {

std::uint64_t count_hits(Darts darts, mr::Indices draws, int /*threads*/) {
  //@@ Add up the hits of draws[0] to draws[draws.count - 1]. There may be more than an int holds.
  //@@ begin
  std::uint64_t hits = 0;
  for (std::size_t i = 0; i < draws.count; ++i) hits += hits_in_draw(darts, draws[i]);
  return hits;
  //@@ end
}

}  // namespace

WB_STEP(count_hits);
