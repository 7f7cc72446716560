// A chained scan: each block waits for the running total of the tile before it. It posts its tile's
// total too, but no block uses that.
#include "../../right/one_pass.cuh"

struct Chained {
  static __device__ unsigned sum(StatusBoard board, int tile, unsigned tile_total) {
    board.post(tile, {Known::tile_total, tile_total});
    Status before = board.read(tile - 1);
    while (before.known != Known::running_total) before = board.read(tile - 1);
    return before.sum;
  }
};

WB_STEP(scan_in_one_pass<Chained>);
