// Takes a warpgroup's four warps to share their sums, so all four store to the same 16 rows.
#include "../../right/two_stages.cuh"

struct RowsOfGroup {
  __device__ int operator()(int thread) const { return thread / group_threads * wgmma_rows; }
};

WB_STEP(multiply<RowsOfGroup>);
