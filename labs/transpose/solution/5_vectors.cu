// Step 5: memory takes long to answer, so it is only busy while many bytes are on their way. Each
// thread now asks for 32 bytes before it waits for any, in vectors of 16 bytes where they fit.
// The kernel, with most of the gaps, is in 5_vectors.cuh.
#include "5_vectors.cuh"

namespace {

void transpose(const float* input, float* output, std::size_t rows, std::size_t columns) {
  const unsigned blocks = count_tiles(rows, columns, tile_side);

  //@@ Launch with a width of 4 if all rows of both matrices are aligned for that, and else of 1.
  //@@ begin
  if (rows % 4 == 0 && columns % 4 == 0) {
    turn_tiles<4><<<blocks, block_threads>>>(input, output, rows, columns);
  } else {
    turn_tiles<1><<<blocks, block_threads>>>(input, output, rows, columns);
  }
  //@@ end
}

}  // namespace

WB_STEP(transpose);
