// Posts its tile's total only if the tile before it is not finished at the first look.
#include "../one_pass.cuh"

struct PeeksFirst {
  static __device__ unsigned sum(StatusBoard board, int tile, unsigned tile_total) {
    if (board.read(tile - 1).known != Known::running_total) {
      board.post(tile, {Known::tile_total, tile_total});
    }
    unsigned before = 0;
    Status seen{};
    for (int other = tile - 1; seen.known != Known::running_total;) {
      seen = board.read(other);
      before += seen.sum;
      if (seen.known != Known::nothing) --other;
    }
    return before;
  }
};

WB_STEP(scan_in_one_pass<PeeksFirst>);
