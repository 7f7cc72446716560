// Posts its tile's total only if the tile before it is not finished at the first look.
#include "../own_runs.cuh"
#include "tile_status.cuh"

static __global__ void one_pass(const unsigned* in, unsigned* out, size_t n, bool exclusive,
                                StatusBoard board) {
  __shared__ int tile;
  __shared__ unsigned offset;
  if (threadIdx.x == 0) tile = atomicAdd(board.next_tile(), 1);
  __syncthreads();
  const Run run(in, n, tile);
  if (threadIdx.x == 0) {
    if (board.read(tile - 1).known != Known::running_total) {
      board.post(tile, {Known::tile_total, run.tile_total});
    }
    offset = 0;
    Status seen{};
    for (int other = tile - 1; seen.known != Known::running_total;) {
      seen = board.read(other);
      offset += seen.sum;
      if (seen.known != Known::nothing) --other;
    }
    board.post(tile, {Known::running_total, offset + run.tile_total});
  }
  __syncthreads();
  run.write(out, n, exclusive, offset);
}

WB_STEP(+[](const unsigned* in, unsigned* out, size_t n, bool exclusive, unsigned* scratch) {
  const StatusBoard board(scratch, wb::divide_up(n, tile_values));
  one_pass<<<wb::divide_up(n, tile_values), threads>>>(in, out, n, exclusive, board);
});
