// Takes the tile before it to be finished, as it is when the blocks run one after another.
#include "../../right/one_pass.cuh"

struct Impatient {
  static __device__ unsigned sum(StatusBoard board, int tile, unsigned tile_total) {
    board.post(tile, {Known::tile_total, tile_total});
    return board.read(tile - 1).sum;
  }
};

WB_STEP(scan_in_one_pass<Impatient>);
