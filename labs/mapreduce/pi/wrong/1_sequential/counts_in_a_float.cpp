// Above 2^24 a float has no odd numbers, so additions get lost.
#include "../../solution/hits.hpp"

WB_STEP(+[](Darts darts, mr::Indices draws, int /*threads*/) {
  float hits = 0;
  for (std::size_t i = 0; i < draws.count; ++i) hits += hits_in_draw(darts, draws[i]);
  return static_cast<std::uint64_t>(hits);
});
