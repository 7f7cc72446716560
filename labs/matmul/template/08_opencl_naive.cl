// Step 8: a work-item computes one element of C. Neighbours take neighbouring columns, so that a
// GPU merges their loads of B. The host defines `real` as float or double.
__kernel void multiply(__global const real* a, __global const real* b, __global real* c, int rows,
                       int depth, int columns) {
  //@@ Take the column from dimension 0 and the row from dimension 1. Some lie outside C.
  WB_TODO();
}
