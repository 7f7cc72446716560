// Two stages, which every consumer thread releases for itself.
#include "../two_stages.cuh"

struct RowsOfWarp {
  __device__ int operator()(int thread) const { return thread / wb::warp_threads * mma_rows; }
};

WB_STEP(multiply<RowsOfWarp>);
