// Jobs that run again and again, each round's totals giving the next round's side table.
#pragma once

#include <vector>

#include "mapreduce/job.hpp"

namespace mr {

struct RoundLimit {
  int most = 1;
  bool stop_when_settled = true;
};

struct RoundsRun {
  int count = 0;
  bool settled = false;  // the last round changed nothing; only known with stop_when_settled
};

// In each round, `totals_of(job)` runs the job on either path with `state` as its side table. Then
// job.update(key, totals, state) is called for every key, and returns whether it changed anything.
template <class Job, class T, class Pass>
RoundsRun iterate(Job job, std::vector<T>& state, RoundLimit limit, Pass totals_of) {
  job.side = values_of(state);
  RoundsRun run;
  for (; run.count < limit.most && !run.settled; ++run.count) {
    const Totals<Job> totals = totals_of(job);
    bool changed = false;
    for (std::size_t key = 0; key < totals.size(); ++key) {
      changed |= job.update(key, totals.data(), state.data());
    }
    run.settled = limit.stop_when_settled && !changed;
  }
  return run;
}

}  // namespace mr
