// Keeps to intrinsics, in a tile of another shape.
#include "../05_avx_kernel/four_rows_of_one_vector.cpp"
