// Every shape and type of wmma against a product on the host. The fragments' sizes and the
// accumulator's layout are those of the code that nvcc makes for an H100.
#include <mma.h>

#include <cassert>

#include "../fixture.cuh"

using namespace nvcuda::wmma;

constexpr int stride = 48, cells = 32 * stride;

__host__ __device__ int cell(bool by_rows, int row, int column) {
  return by_rows ? row * stride + column : column * stride + row;
}

template <class Order>
constexpr bool by_rows = std::is_same_v<Order, row_major>;

template <int M, int N, int K, class T, class OrderA, class OrderB, class Stored, class Sum>
__global__ void multiply(const Stored* operands, Sum* sums, layout_t from, layout_t to) {
  fragment<matrix_a, M, N, K, T, OrderA> a;
  fragment<matrix_b, M, N, K, T, OrderB> b;
  fragment<accumulator, M, N, K, Sum> c;
  static_assert(a.num_elements == (std::is_same_v<T, half> ? 16 : M * K / 32));
  static_assert(b.num_elements == (std::is_same_v<T, half> ? 16 : N * K / 32));
  static_assert(c.num_elements == M * N / 32);
  load_matrix_sync(a, operands, stride);
  load_matrix_sync(b, operands + cells, stride);
  load_matrix_sync(c, sums, stride, from);
  for (int i = 0; i < c.num_elements; ++i) {
    const int tall = threadIdx.x / 4 + (M == N ? i / 2 % 2 : i / 2) * 8;
    const int narrow = threadIdx.x % 4 * 2 + i % 2 + (M == N ? i / 4 * 8 : 0);
    assert(int(c.x[i]) == cell((from == mem_row_major) == (M >= N), tall, narrow));
  }
  mma_sync(c, a, b, c);
  store_matrix_sync(sums + cells, c, stride, to);
}

template <int M, int N, int K, class T, class Sum, class OrderA, class OrderB, class Stored = T>
void check(layout_t from, layout_t to) {
  std::vector<Stored> operands(2 * cells);
  std::vector<Sum> sums(2 * cells);
  // Small enough that every sum is exact in half precision, where that is what adds them.
  const int range = sizeof(Sum) == 2 ? 11 : 127, lowest = std::is_unsigned_v<T> ? 100 : -range / 2;
  for (int i = 0; i < 2 * cells; ++i) operands[i] = Stored(i % range + lowest);
  for (int i = 0; i < cells; ++i) sums[i] = Sum(i);
  DeviceArray<Stored> on_device(operands);
  DeviceArray<Sum> result(sums);
  multiply<M, N, K, T, OrderA, OrderB><<<1, 32>>>(on_device.data, result.data, from, to);
  sums = result.to_host();
  for (int row = 0; row < M; ++row) {
    for (int column = 0; column < N; ++column) {
      int expected = cell(from == mem_row_major, row, column);
      for (int k = 0; k < K; ++k) {
        expected += int(operands[cell(by_rows<OrderA>, row, k)]) *
                    int(operands[cells + cell(by_rows<OrderB>, k, column)]);
      }
      assert(int(sums[cells + cell(to == mem_row_major, row, column)]) == expected);
    }
  }
}

template <class T, class Sum>
void check_shapes() {
  check<16, 16, 16, T, Sum, row_major, row_major>(mem_row_major, mem_col_major);
  check<32, 8, 16, T, Sum, col_major, col_major>(mem_row_major, mem_row_major);
  check<8, 32, 16, T, Sum, row_major, col_major>(mem_col_major, mem_row_major);
}

// Through shared memory, with the accumulator changed in place and the sum held at its limit.
__global__ void saturate() {
  __shared__ __align__(32) signed char hundreds[16][16];
  for (int i = threadIdx.x; i < 256; i += 32) hundreds[i / 16][i % 16] = 100;
  __syncthreads();
  fragment<matrix_a, 16, 16, 16, signed char, row_major> a;
  fragment<matrix_b, 16, 16, 16, signed char, col_major> b;
  fragment<accumulator, 16, 16, 16, int> c;
  load_matrix_sync(a, hundreds[0], 16);
  load_matrix_sync(b, hundreds[0], 16);
  fill_fragment(c, INT_MAX);
  c.x[7] -= 200000;
  mma_sync(c, a, b, c, true);
  assert(c.x[0] == INT_MAX && c.x[7] == INT_MAX - 40000);
  assert(__float_to_tf32(0x1.002p0f) == 0x1.004p0f && __float_to_tf32(-0x1.001fp3f) == -8);
}

int main() {
  check_shapes<half, float>();
  check_shapes<signed char, int>();
  check<16, 16, 16, half, half, col_major, col_major>(mem_row_major, mem_col_major);
  check<8, 32, 16, nv_bfloat16, float, col_major, row_major>(mem_row_major, mem_col_major);
  check<16, 16, 16, unsigned char, int, col_major, col_major>(mem_col_major, mem_col_major);
  check<16, 16, 8, precision::tf32, float, row_major, row_major, float>(mem_row_major,
                                                                        mem_row_major);
  check<8, 8, 4, double, double, col_major, col_major>(mem_row_major, mem_col_major);
  saturate<<<1, 32>>>();
  return cudaDeviceSynchronize();
}
