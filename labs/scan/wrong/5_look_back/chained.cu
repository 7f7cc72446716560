// A chained scan: each block waits for the running total of the tile before it. It posts its tile's
// total too, but no block uses that.
#include "../../right/own_runs.cuh"
#include "tile_status.cuh"

static __global__ void chained(const unsigned* in, unsigned* out, size_t n, bool exclusive,
                               StatusBoard board) {
  __shared__ int tile;
  __shared__ unsigned offset;
  if (threadIdx.x == 0) tile = atomicAdd(board.next_tile(), 1);
  __syncthreads();
  const Run run(in, n, tile);
  if (threadIdx.x == 0) {
    board.post(tile, {Known::tile_total, run.tile_total});
    Status before = board.read(tile - 1);
    while (before.known != Known::running_total) before = board.read(tile - 1);
    offset = before.sum;
    board.post(tile, {Known::running_total, offset + run.tile_total});
  }
  __syncthreads();
  run.write(out, n, exclusive, offset);
}

WB_STEP(+[](const unsigned* in, unsigned* out, size_t n, bool exclusive, unsigned* scratch) {
  const StatusBoard board(scratch, wb::divide_up(n, tile_values));
  chained<<<wb::divide_up(n, tile_values), threads>>>(in, out, n, exclusive, board);
});
