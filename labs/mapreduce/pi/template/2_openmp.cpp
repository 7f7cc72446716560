// Step 2: the same loop on several threads. They share no generator, since a draw follows from its
// number, and each counts for itself until the end, so they never wait for each other.
#include "hits.hpp"

namespace {

std::uint64_t count_hits(Darts darts, mr::Indices draws, int threads) {
  //@@ Share out the loop of step 1 among `threads` threads, with a reduction clause for the count.
  WB_TODO();
}

}  // namespace

WB_STEP(count_hits);
