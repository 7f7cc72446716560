// Step 9: a work-group copies a square of A and one of B to local memory, where each value serves
// TILE_SIDE work-items. Loads from global memory fall by that factor.
__kernel __attribute__((reqd_work_group_size(TILE_SIDE, TILE_SIDE, 1))) void multiply(
    __global const real* a, __global const real* b, __global real* c, int rows, int depth,
    int columns) {
  __local real tile_of_a[TILE_SIDE][TILE_SIDE];
  __local real tile_of_b[TILE_SIDE][TILE_SIDE];
  const int x = get_local_id(0);
  const int y = get_local_id(1);
  const size_t column = get_global_id(0);
  const size_t row = get_global_id(1);

  real sum = 0;
  for (size_t first_k = 0; first_k < depth; first_k += TILE_SIDE) {
    //@@ Copy one value to each tile, or zero from outside the matrix.
    WB_TODO();

    //@@ Add the tiles' terms to the sum. The tiles must be whole first, and stay so meanwhile.
    WB_TODO();
  }
  if (row < rows && column < columns) c[row * columns + column] = sum;
}
