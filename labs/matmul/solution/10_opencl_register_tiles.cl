// Step 10: a work-item keeps 8 x 8 sums in registers, so 16 values from local memory feed 64
// multiply-adds. It fetches the next slices before it multiplies these, which hides their latency.
#define SUMS 8  // along each side of a work-item's share
#define SLICE_DEPTH (SLICE_BYTES / (int)sizeof(real))
#define ITEMS_ACROSS (TILE_COLUMNS / SUMS)
#define ITEMS_DOWN (TILE_ROWS / SUMS)
#define SAME_K (ITEMS_ACROSS * ITEMS_DOWN / SLICE_DEPTH)  // work-items that copy for one k
#define COPIES_OF_A (TILE_ROWS / SAME_K)
#define COPIES_OF_B (TILE_COLUMNS / SAME_K)

// Where in the tile a work-item's row or column number `i` lies. It has two runs of 4, half a tile
// apart, so that neighbours read neighbouring vectors.
int place_in_tile(int item, int items, int i) {
  return (i / 4 * items + item) * 4 + i % 4;
}

__kernel __attribute__((reqd_work_group_size(ITEMS_ACROSS * ITEMS_DOWN, 1, 1))) void multiply(
    __global const real* restrict a, __global const real* restrict b, __global real* restrict c,
    int rows, int depth, int columns) {
  // Two of each: one is read while the other is written. A's is transposed, and its spare vector
  // spreads the stores over the banks.
  __local real4 slices_of_a[2][SLICE_DEPTH][TILE_ROWS / 4 + 1];
  __local real4 slices_of_b[2][SLICE_DEPTH][TILE_COLUMNS / 4];
  const int first_row = get_group_id(1) * TILE_ROWS;
  const int first_column = get_group_id(0) * TILE_COLUMNS;
  const int item = get_local_id(0);
  const int y = item / (2 * ITEMS_ACROSS) * 2 + item % 2;
  const int x = item / 2 % ITEMS_ACROSS;
  // For copying, neighbours take what lies side by side in global memory.
  const int k_of_a = item % SLICE_DEPTH;
  const int row_of_a = item / SLICE_DEPTH;
  const int k_of_b = item / SAME_K;
  const int column_of_b = item % SAME_K;

  real sums[SUMS][SUMS] = {{0}};
  int reading = 0;
  // The first round only fetches, and the last fetches only zeros.
  for (int next_k = 0; next_k < depth + SLICE_DEPTH; next_k += SLICE_DEPTH) {
    real next_of_a[COPIES_OF_A];
    real next_of_b[COPIES_OF_B];
#pragma unroll
    for (int i = 0; i < COPIES_OF_A; ++i) {
      const int row = first_row + row_of_a + i * SAME_K;
      const int k = next_k + k_of_a;
      next_of_a[i] = row < rows && k < depth ? a[(size_t)row * depth + k] : 0;
    }
    //@@ Fetch next_of_b in the same way.
    //@@ begin
    __global const real* start =
        b + (size_t)(next_k + k_of_b) * columns + first_column + column_of_b;
#pragma unroll
    for (int i = 0; i < COPIES_OF_B; ++i) {
      const int column = first_column + column_of_b + i * SAME_K;
      next_of_b[i] = column < columns && next_k + k_of_b < depth ? start[i * SAME_K] : 0;
    }
    //@@ end

    if (next_k > 0) {
#pragma unroll
      for (int k = 0; k < SLICE_DEPTH; ++k) {
        real from_a[SUMS];
        real from_b[SUMS];
#pragma unroll
        for (int run = 0; run < SUMS / 4; ++run) {
          vstore4(slices_of_a[reading][k][y + run * ITEMS_DOWN], run, from_a);
          vstore4(slices_of_b[reading][k][x + run * ITEMS_ACROSS], run, from_b);
        }
        //@@ Add the outer product of from_a and from_b to the sums, in unrolled loops.
        //@@ begin
#pragma unroll
        for (int i = 0; i < SUMS; ++i) {
#pragma unroll
          for (int j = 0; j < SUMS; ++j) sums[i][j] += from_a[i] * from_b[j];
        }
        //@@ end
      }
    }

    reading = 1 - reading;
    __local real* to_a = (__local real*)slices_of_a[reading][k_of_a] + row_of_a;
    __local real* to_b = (__local real*)slices_of_b[reading][k_of_b] + column_of_b;
    //@@ Store what was fetched, SAME_K apart. With two slices, one barrier a round is enough.
    //@@ begin
#pragma unroll
    for (int i = 0; i < COPIES_OF_A; ++i) to_a[i * SAME_K] = next_of_a[i];
#pragma unroll
    for (int i = 0; i < COPIES_OF_B; ++i) to_b[i * SAME_K] = next_of_b[i];
    barrier(CLK_LOCAL_MEM_FENCE);
    //@@ end
  }

#pragma unroll
  for (int i = 0; i < SUMS; ++i) {
#pragma unroll
    for (int j = 0; j < SUMS; ++j) {
      const int row = first_row + place_in_tile(y, ITEMS_DOWN, i);
      const int column = first_column + place_in_tile(x, ITEMS_ACROSS, j);
      if (row < rows && column < columns) c[(size_t)row * columns + column] = sums[i][j];
    }
  }
}
