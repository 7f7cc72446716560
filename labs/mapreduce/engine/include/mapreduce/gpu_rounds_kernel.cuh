// Many rounds in one launch, because a small round takes less time than a launch does. The blocks
// meet once a round. Each then updates a copy of the state that it keeps in its shared memory.
#pragma once

#include <cooperative_groups.h>

#include "mapreduce/gpu_combine_kernel.cuh"
#include "mapreduce/rounds.hpp"

namespace mr::detail {

// While one table of totals is filled, a slow block may still read the one before, so it is a third
// that is reset for the next round.
inline constexpr unsigned round_tables = 3;

// The destination has room for round_tables, and the first of them has been reset.
template <class Job, class Input, class T>
__global__ void __launch_bounds__(combine_block_threads)
    run_rounds(Job job, Input records, BlockLayout layout, Destination<Job> destination,
               RoundLimit limit, T* state, RoundsRun* outcome) {
  job.side = copy_to_block(job.side, block_bytes());
  T* const own_state = reinterpret_cast<T*>(block_bytes());
  const auto table_of = [&, first = destination.totals.slots](unsigned round) {
    return first + round % round_tables * destination.keys;
  };

  RoundsRun run;
  for (; run.count < limit.most && !run.settled; ++run.count) {
    for (unsigned key = thread_index(); key < destination.keys;
         key += gridDim.x * combine_block_threads) {
      table_of(run.count + 1)[key] = job.identity();
    }
    destination.totals.slots = table_of(run.count);
    combine_share<true>(job, records, layout, destination);
    cooperative_groups::this_grid().sync();

    bool changed = false;
    for (unsigned key = threadIdx.x; key < destination.keys; key += combine_block_threads) {
      changed |= job.update(key, destination.totals.slots, own_state);
    }
    run.settled = __syncthreads_or(changed) == 0 && limit.stop_when_settled;
  }

  if (blockIdx.x > 0) return;
  for (unsigned i = threadIdx.x; i < job.side.count; i += combine_block_threads)
    state[i] = own_state[i];
  if (threadIdx.x == 0) *outcome = run;
}

}  // namespace mr::detail
