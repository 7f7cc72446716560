// For the answers that scan in one pass, and differ only in how a tile learns its offset.
#pragma once

#include "own_runs.cuh"
#include "tile_status.cuh"

// One thread of the block calls Predecessors::sum(board, tile, tile_total).
template <class Predecessors>
__global__ void one_pass(const unsigned* in, unsigned* out, size_t n, bool exclusive,
                         StatusBoard board) {
  __shared__ int tile;
  __shared__ unsigned offset;
  if (threadIdx.x == 0) tile = atomicAdd(board.next_tile(), 1);
  __syncthreads();
  const Run run(in, n, tile);
  if (threadIdx.x == 0) {
    offset = Predecessors::sum(board, tile, run.tile_total);
    board.post(tile, {Known::running_total, offset + run.tile_total});
  }
  __syncthreads();
  run.write(out, n, exclusive, offset);
}

template <class Predecessors>
void scan_in_one_pass(const unsigned* in, unsigned* out, size_t n, bool exclusive,
                      unsigned* scratch) {
  const unsigned tiles = wb::divide_up(n, tile_values);
  one_pass<Predecessors><<<tiles, threads>>>(in, out, n, exclusive, StatusBoard(scratch, tiles));
}
