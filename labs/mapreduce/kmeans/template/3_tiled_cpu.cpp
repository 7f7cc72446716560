// Step 3: with the shuffle gone, the search for the nearest centre takes nearly all the time.
// tiled_search.hpp measures 16 centres at once, which a CPU does in its vector registers.
#include <mapreduce/cpu.hpp>

#include "job.hpp"
#include "tiled_search.hpp"

namespace {

using Job = MoveCentres<TiledSearch>;

mr::RoundsRun run_rounds(const Round& round, CentreTiles& centres, mr::RoundLimit limit,
                         mr::OnCpu<Points>& points) {
  //@@ As in step 2. A CPU thread has its totals to itself, so the reducer serves as the combiner.
  WB_TODO();
}

}  // namespace

WB_STEP(kmeans_step<TiledSearch, run_rounds>(mr::cpu_backend));
