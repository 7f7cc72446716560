// Every row of one matrix against every row of another, or against a vector.
#include <cuda_fp16.h>
#include <mma.h>

#include "../launches.cuh"

namespace wmma = nvcuda::wmma;

__global__ void distances(const float* a, const float* b, float* out, int n, int depth) {
  int j = blockIdx.x * blockDim.x + threadIdx.x, i = blockIdx.y * blockDim.y + threadIdx.y;
  float sum = 0;
  for (int k = 0; k < depth; ++k) {
    float difference = a[i * depth + k] - b[j * depth + k];
    sum += difference * difference;
  }
  out[i * n + j] = sqrtf(sum);
}

template <int pitch>
__global__ void distances_tiled(const float* a, const float* b, float* out, int n, int depth) {
  __shared__ float a_tile[32][pitch], b_tile[32][pitch];
  int x = threadIdx.x, y = threadIdx.y, top = blockIdx.y * 32, left = blockIdx.x * 32;
  float sum = 0;
  for (int first = 0; first < depth; first += 32) {
    a_tile[y][x] = a[(top + y) * depth + first + x];
    b_tile[y][x] = b[(left + y) * depth + first + x];
    __syncthreads();
    for (int k = 0; k < 32; ++k) {
      float difference = a_tile[y][k] - b_tile[x][k];
      sum += difference * difference;
    }
    __syncthreads();
  }
  out[(top + y) * n + left + x] = sqrtf(sum);
}

__global__ void two_hops(const int* lengths, int* out, int n) {
  int j = blockIdx.x * blockDim.x + threadIdx.x, i = blockIdx.y * blockDim.y + threadIdx.y;
  int best = lengths[i * n + j];
  for (int k = 0; k < n; ++k) best = min(best, lengths[i * n + k] + lengths[k * n + j]);
  out[i * n + j] = best;
}

// Blocks of 16 by 16 threads, each with 3 by 3 results.
__global__ void two_hops_in_registers(const int* lengths, int* out, int n) {
  __shared__ int from[48][16], to[16][48];
  int x = threadIdx.x, y = threadIdx.y, top = blockIdx.y * 48 + y, left = blockIdx.x * 48 + x;
  int best[3][3];
  for (int i = 0; i < 9; ++i)
    best[i / 3][i % 3] = lengths[(top + i / 3 * 16) * n + left + i % 3 * 16];
  for (int first = 0; first < n; first += 16) {
    for (int i = 0; i < 48; i += 16) {
      from[y + i][x] = lengths[(top + i) * n + first + x];
      to[y][x + i] = lengths[(first + y) * n + left + i];
    }
    __syncthreads();
    for (int k = 0; k < 16; ++k) {
      for (int i = 0; i < 3; ++i) {
        for (int j = 0; j < 3; ++j)
          best[i][j] = min(best[i][j], from[y + 16 * i][k] + to[k][x + 16 * j]);
      }
    }
    __syncthreads();
  }
  for (int i = 0; i < 9; ++i) out[(top + i / 3 * 16) * n + left + i % 3 * 16] = best[i / 3][i % 3];
}

__global__ void times_vector_thread_a_row(const float* matrix, const float* x, float* y, int n) {
  int row = blockIdx.x * blockDim.x + threadIdx.x;
  float sum = 0;
  for (int k = 0; k < n; ++k) sum += matrix[row * n + k] * x[k];
  y[row] = sum;
}

__global__ void times_vector_warp_a_row(const float* matrix, const float* x, float* y, int n) {
  int row = blockIdx.x * blockDim.y + threadIdx.y;
  float sum = 0;
  for (int k = threadIdx.x; k < n; k += 32) sum += matrix[row * n + k] * x[k];
  for (int offset = 16; offset > 0; offset /= 2) sum += __shfl_down_sync(~0u, sum, offset);
  if (threadIdx.x == 0) y[row] = sum;
}

// Attention's scores, Q times K transposed.
constexpr int head = 128;

__global__ void scores_by_pairs(const half2* q, const half2* k, float* out, int n) {
  int j = blockIdx.x * blockDim.x + threadIdx.x, i = blockIdx.y * blockDim.y + threadIdx.y;
  half2 sum = __float2half2_rn(0);
  for (int d = 0; d < head / 2; ++d) sum = __hfma2(q[i * head / 2 + d], k[j * head / 2 + d], sum);
  out[i * n + j] = __low2float(sum) + __high2float(sum);
}

// A warp keeps 16 queries in fragments and takes them past `tiles` tiles of keys.
__global__ void scores_by_wmma(const half* q, const half* k, float* out, int n, int tiles) {
  int top = (blockIdx.y * blockDim.y + threadIdx.y) * 16;
  wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> queries[head / 16];
  for (int d = 0; d < head / 16; ++d)
    wmma::load_matrix_sync(queries[d], q + top * head + 16 * d, head);
  for (int tile = 0; tile < tiles; ++tile) {
    int left = (blockIdx.x * tiles + tile) * 16;
    wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::col_major> keys;
    wmma::fragment<wmma::accumulator, 16, 16, 16, float> sums;
    wmma::fill_fragment(sums, 0.0f);
    for (int d = 0; d < head / 16; ++d) {
      wmma::load_matrix_sync(keys, k + left * head + 16 * d, head);
      wmma::mma_sync(sums, queries[d], keys, sums);
    }
    wmma::store_matrix_sync(out + top * n + left, sums, n, wmma::mem_row_major);
  }
}

// Eight warps of 16 queries share 64 keys. Rows are counted in pairs of halves.
template <int pitch>
__global__ void scores_by_mma(const unsigned* q, const unsigned* k, float* out, int n) {
  constexpr int pairs = head / 2;
  __shared__ unsigned keys[64][pitch];
  int left = blockIdx.x * 64, group = threadIdx.x % 32 / 4, member = threadIdx.x % 4;
  int row = blockIdx.y * 128 + threadIdx.x / 32 * 16 + group;
  for (int i = threadIdx.x; i < 64 * pairs; i += 256)
    keys[i / pairs][i % pairs] = k[left * pairs + i];
  __syncthreads();
  float sums[8][4] = {};
  for (int d = 0; d < pairs; d += 8) {
    const unsigned* mine = q + row * pairs + d + member;
    unsigned q0 = mine[0], q1 = mine[8 * pairs], q2 = mine[4], q3 = mine[8 * pairs + 4];
    for (int j = 0; j < 8; ++j) {
      const unsigned* key = &keys[8 * j + group][d + member];
      asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 "
          "{%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"
          : "+f"(sums[j][0]), "+f"(sums[j][1]), "+f"(sums[j][2]), "+f"(sums[j][3])
          : "r"(q0), "r"(q1), "r"(q2), "r"(q3), "r"(key[0]), "r"(key[4]));
    }
  }
  for (int j = 0; j < 8; ++j) {
    float* mine = out + row * n + left + 8 * j + 2 * member;
    *reinterpret_cast<float2*>(mine) = make_float2(sums[j][0], sums[j][1]);
    *reinterpret_cast<float2*>(mine + 8 * n) = make_float2(sums[j][2], sums[j][3]);
  }
}

void launch_all() {
  const int points = 1024, depth = 96, n = 2048;
  auto a = fractions(8192 * 1500), b = fractions(points * depth);
  Array<float> out(n * n);
  const dim3 tiles(points / 32, points / 32);
  distances<<<dim3(points / 16, points / 16), dim3(16, 16)>>>(a, b, out, points, depth);
  launched("distances", "naive");
  distances_tiled<32><<<tiles, dim3(32, 32)>>>(a, b, out, points, depth);
  launched("distances", "tiles");
  distances_tiled<33><<<tiles, dim3(32, 32)>>>(a, b, out, points, depth);
  launched("distances", "padded tiles");

  const int nodes = 768;
  auto lengths = integers(nodes * nodes, 1000);
  two_hops<<<dim3(nodes / 32, nodes / 4), dim3(32, 4)>>>(lengths, out.as<int>(), nodes);
  launched("two hops", "naive");
  two_hops_in_registers<<<dim3(nodes / 48, nodes / 48), dim3(16, 16)>>>(lengths, out.as<int>(),
                                                                        nodes);
  launched("two hops", "3 by 3 a thread");

  times_vector_thread_a_row<<<8192 / 256, 256>>>(a, b, out, 1500);
  launched("matrix times vector", "thread a row");
  times_vector_warp_a_row<<<8192 / 8, dim3(32, 8)>>>(a, b, out, 1500);
  launched("matrix times vector", "warp a row");

  auto q = fractions<half>(n * head), k = fractions<half>(n * head);
  scores_by_pairs<<<dim3(n / 8, n / 32), dim3(8, 32)>>>(q.as<half2>(), k.as<half2>(), out, n);
  launched("attention scores", "half2");
  scores_by_wmma<<<dim3(n / 16, n / 16), 32>>>(q, k, out, n, 1);
  launched("attention scores", "wmma with a block a tile");
  scores_by_wmma<<<dim3(n / 256, n / 64), dim3(32, 4)>>>(q, k, out, n, 16);
  launched("attention scores", "wmma keeping the queries");
  scores_by_mma<64><<<dim3(n / 64, n / 128), 256>>>(q.as<unsigned>(), k.as<unsigned>(), out, n);
  launched("attention scores", "mma.sync");
  scores_by_mma<68><<<dim3(n / 64, n / 128), 256>>>(q.as<unsigned>(), k.as<unsigned>(), out, n);
  launched("attention scores", "mma.sync with padding");
}
