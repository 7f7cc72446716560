// Step 2: the same loop on several threads. They share no generator, since a draw follows from its
// number, and each counts for itself until the end, so they never wait for each other.
#include "hits.hpp"

namespace {

std::uint64_t count_hits(Darts darts, mr::Indices draws, int threads) {
  //@@ Share out the loop of step 1 among `threads` threads, with a reduction clause for the count.
  //@@ begin
  std::uint64_t hits = 0;
#pragma omp parallel for num_threads(threads) reduction(+ : hits)
  for (std::size_t i = 0; i < draws.count; ++i) hits += hits_in_draw(darts, draws[i]);
  return hits;
  //@@ end
}

}  // namespace

WB_STEP(count_hits);
