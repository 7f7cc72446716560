// Step 10: a work-item keeps 8 x 8 sums in registers, so 16 values from local memory feed 64
// multiply-adds. It fetches the next slices before it multiplies these, which hides their latency.
#define SUMS 8  // along each side of a work-item's share
#define SLICE_DEPTH (SLICE_BYTES / (int)sizeof(real))
#define ITEMS_ACROSS (TILE_COLUMNS / SUMS)
#define ITEMS_DOWN (TILE_ROWS / SUMS)
#define SAME_K (ITEMS_ACROSS * ITEMS_DOWN / SLICE_DEPTH)  // work-items that copy for one k
#define COPIES_OF_A (TILE_ROWS / SAME_K)
#define COPIES_OF_B (TILE_COLUMNS / SAME_K)

// A work-item has two runs of 4 rows and two of 4 columns, half a tile apart, so that neighbours
// read neighbouring vectors. This stores what lies within C of one run of columns.
void store_run(__global real* row, int column, int columns, real4 sums) {
  if (column < columns) row[column] = sums.x;
  if (column + 1 < columns) row[column + 1] = sums.y;
  if (column + 2 < columns) row[column + 2] = sums.z;
  if (column + 3 < columns) row[column + 3] = sums.w;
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

  real4 left[SUMS];
  real4 right[SUMS];
#pragma unroll
  for (int i = 0; i < SUMS; ++i) left[i] = right[i] = (real4)0;
  int reading = 0;
  // The first round only fetches. Past an edge, a work-item fetches the edge again, which needs no
  // branch: the sums outside C are not stored, and the values past the last k become zeros.
  for (int next_k = 0; next_k < depth + SLICE_DEPTH; next_k += SLICE_DEPTH) {
    real next_of_a[COPIES_OF_A];
    real next_of_b[COPIES_OF_B];
#pragma unroll
    for (int i = 0; i < COPIES_OF_A; ++i) {
      const int row = min(first_row + row_of_a + i * SAME_K, rows - 1);
      next_of_a[i] = a[(size_t)row * depth + min(next_k + k_of_a, depth - 1)];
    }
    //@@ Fetch next_of_b in the same way.
    //@@ begin
    __global const real* row_of_b = b + (size_t)min(next_k + k_of_b, depth - 1) * columns;
#pragma unroll
    for (int i = 0; i < COPIES_OF_B; ++i) {
      next_of_b[i] = row_of_b[min(first_column + column_of_b + i * SAME_K, columns - 1)];
    }
    //@@ end

    if (next_k > 0) {
#pragma unroll
      for (int k = 0; k < SLICE_DEPTH; ++k) {
        const real4 upper = slices_of_a[reading][k][y];
        const real4 lower = slices_of_a[reading][k][y + ITEMS_DOWN];
        const real from_a[SUMS] = {upper.x, upper.y, upper.z, upper.w,
                                   lower.x, lower.y, lower.z, lower.w};
        //@@ Load this work-item's two vectors of B, and add the outer product to the sums.
        //@@ begin
        const real4 left_of_b = slices_of_b[reading][k][x];
        const real4 right_of_b = slices_of_b[reading][k][x + ITEMS_ACROSS];
#pragma unroll
        for (int i = 0; i < SUMS; ++i) {
          left[i] += from_a[i] * left_of_b;
          right[i] += from_a[i] * right_of_b;
        }
        //@@ end
      }
    }

    reading = 1 - reading;
    __local real* to_a = (__local real*)slices_of_a[reading][k_of_a] + row_of_a;
    __local real* to_b = (__local real*)slices_of_b[reading][k_of_b] + column_of_b;
    //@@ Store what was fetched, SAME_K apart, or zeros past the last k. With two slices, one
    //@@ barrier a round is enough.
    //@@ begin
#pragma unroll
    for (int i = 0; i < COPIES_OF_A; ++i) {
      to_a[i * SAME_K] = next_k + k_of_a < depth ? next_of_a[i] : 0;
    }
#pragma unroll
    for (int i = 0; i < COPIES_OF_B; ++i) {
      to_b[i * SAME_K] = next_k + k_of_b < depth ? next_of_b[i] : 0;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    //@@ end
  }

#pragma unroll
  for (int i = 0; i < SUMS; ++i) {
    const int row = first_row + (i / 4 * ITEMS_DOWN + y) * 4 + i % 4;
    if (row < rows) {
      store_run(c + (size_t)row * columns, first_column + x * 4, columns, left[i]);
      store_run(c + (size_t)row * columns, first_column + (x + ITEMS_ACROSS) * 4, columns,
                right[i]);
    }
  }
}
