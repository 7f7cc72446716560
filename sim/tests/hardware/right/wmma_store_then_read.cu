// The lanes store a fragment together, so each may read any element of it straight away.
#include <mma.h>

#include <cassert>

using namespace nvcuda::wmma;

__global__ void sum_rows() {
  __shared__ __align__(32) float sums[16][16];
  fragment<matrix_a, 16, 16, 16, half, row_major> ones;
  fragment<matrix_b, 16, 16, 16, half, row_major> threes;
  fragment<accumulator, 16, 16, 16, float> total;
  fill_fragment(ones, 1);
  fill_fragment(threes, 3);
  fill_fragment(total, 0);
  mma_sync(total, ones, threes, total);
  store_matrix_sync(sums[0], total, 16, mem_row_major);
  assert(sums[threadIdx.x % 16][threadIdx.x / 2] == 48);
}

int main() {
  sum_rows<<<1, 32>>>();
  return cudaDeviceSynchronize();
}
