// The entries are sorted, but each goes to y by an atomic, which is as scattered as x was.
#include "../../right/fixed_panels.cuh"

static __global__ void add_entries(Entries a, int rows, const float* x, float* y) {
  const int top = blockIdx.x * panel_rows;
  for (int row = top + threadIdx.x; row < min(rows, top + panel_rows); row += threads) y[row] = 0;
  __syncthreads();
  const int end = a.panel_starts[blockIdx.x + 1];
  for (int e = a.panel_starts[blockIdx.x] + threadIdx.x; e < end; e += threads) {
    atomicAdd(&y[a.rows[e]], a.values[e] * x[a.columns[e]]);
  }
}

WB_STEP(OwnFormat{[](Csr a, int) { return in_panels(a, add_entries); }});
