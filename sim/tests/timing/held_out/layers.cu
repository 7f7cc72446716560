// Layers of a neural network.
#include <cuda_fp16.h>
#include <mma.h>

#include "../launches.cuh"

using namespace nvcuda;

constexpr int batch = 1024, inputs = 256, outputs = 512;

__global__ void dense_naive(const float* x, const float* weights, float* y) {
  int column = blockIdx.x * 32 + threadIdx.x, row = blockIdx.y * 8 + threadIdx.y;
  float sum = 0;
  for (int k = 0; k < inputs; ++k) sum += x[row * inputs + k] * weights[column * inputs + k];
  y[row * outputs + column] = fmaxf(sum, 0);
}

__global__ void dense_by_warp(const float* x, const float* weights, float* y) {
  int column = blockIdx.x * 8 + threadIdx.y, row = blockIdx.y;
  float sum = 0;
  for (int k = threadIdx.x; k < inputs; k += 32)
    sum += x[row * inputs + k] * weights[column * inputs + k];
  for (int partner = 16; partner > 0; partner /= 2) sum += __shfl_xor_sync(~0U, sum, partner);
  if (threadIdx.x == 0) y[row * outputs + column] = fmaxf(sum, 0);
}

__global__ void dense_in_registers(const float* x, const float* weights, float* y) {
  __shared__ float of_x[64][17], of_weights[64][17];
  float sums[4][4] = {};
  for (int first = 0; first < inputs; first += 16) {
    for (int i = threadIdx.y; i < 64; i += 16) {
      of_x[i][threadIdx.x] = x[(blockIdx.y * 64 + i) * inputs + first + threadIdx.x];
      of_weights[i][threadIdx.x] = weights[(blockIdx.x * 64 + i) * inputs + first + threadIdx.x];
    }
    __syncthreads();
    for (int k = 0; k < 16; ++k) {
      for (int i = 0; i < 4; ++i) {
        for (int j = 0; j < 4; ++j)
          sums[i][j] += of_x[threadIdx.y + 16 * i][k] * of_weights[threadIdx.x + 16 * j][k];
      }
    }
    __syncthreads();
  }
  for (int i = 0; i < 4; ++i) {
    for (int j = 0; j < 4; ++j) {
      y[(blockIdx.y * 64 + threadIdx.y + 16 * i) * outputs + blockIdx.x * 64 + threadIdx.x +
        16 * j] = fmaxf(sums[i][j], 0);
    }
  }
}

template <int tiles>
__global__ void dense_wmma(const half* x, const half* weights, float* y, int depth) {
  int top = (blockIdx.y * blockDim.y + threadIdx.y) * 16 * tiles, left = blockIdx.x * 16 * tiles;
  wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> of_x[tiles];
  wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::col_major> of_weights[tiles];
  wmma::fragment<wmma::accumulator, 16, 16, 16, float> sums[tiles * tiles];
  for (auto& sum : sums) wmma::fill_fragment(sum, 0.0f);
  for (int k = 0; k < depth; k += 16) {
    for (int i = 0; i < tiles; ++i) {
      wmma::load_matrix_sync(of_x[i], x + (top + 16 * i) * depth + k, depth);
      wmma::load_matrix_sync(of_weights[i], weights + (left + 16 * i) * depth + k, depth);
    }
    for (int i = 0; i < tiles * tiles; ++i)
      wmma::mma_sync(sums[i], of_x[i / tiles], of_weights[i % tiles], sums[i]);
  }
  for (int i = 0; i < tiles * tiles; ++i) {
    wmma::store_matrix_sync(y + (top + i / tiles * 16) * outputs + left + i % tiles * 16, sums[i],
                            outputs, wmma::mem_row_major);
  }
}

__global__ void adam(float* weights, float* first, float* second, const float* slopes, float rate) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float m = first[i] = 0.9f * first[i] + 0.1f * slopes[i];
  float v = second[i] = 0.99f * second[i] + 0.01f * slopes[i] * slopes[i];
  weights[i] -= rate * m / (sqrtf(v) + 1e-8f);
}

template <bool by_element>
__global__ void embed(const int* tokens, const float* table, float* out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (by_element) out[i] = table[tokens[i / 128] * 128 + i % 128];
  for (int k = 0; !by_element && k < 128; ++k) out[i * 128 + k] = table[tokens[i] * 128 + k];
}

__global__ void embed_backward(const int* tokens, const float* slopes, float* table) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  atomicAdd(&table[tokens[i / 128] * 128 + i % 128], slopes[i]);
}

__global__ void swish_with_room(const float* in, float* out, int n) {
  extern __shared__ float staged[];
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
    staged[threadIdx.x] = in[i];
    out[i] = staged[threadIdx.x] / (1 + expf(-staged[threadIdx.x]));
  }
}

void launch_all() {
  const int n = 1 << 22;
  auto a = fractions(n), b = fractions(n), c = fractions(n), d = fractions(n);
  dense_naive<<<dim3(outputs / 32, batch / 8), dim3(32, 8)>>>(a, b, c);
  launched("dense", "naive");
  dense_by_warp<<<dim3(outputs / 8, batch), dim3(32, 8)>>>(a, b, c);
  launched("dense", "warp an output");
  dense_in_registers<<<dim3(outputs / 64, batch / 64), dim3(16, 16)>>>(a, b, c);
  launched("dense", "register tiles");

  Array<half> x(2048 * 1024), weights(outputs * 1024);
  dense_wmma<1><<<dim3(outputs / 16, 2048 / 64), dim3(32, 4)>>>(x, weights, c, 1024);
  launched("dense in halves", "one fragment");
  dense_wmma<2><<<dim3(outputs / 32, 2048 / 128), dim3(32, 4)>>>(x, weights, c, 1024);
  launched("dense in halves", "four fragments");

  adam<<<n / 256, 256>>>(a, b, c, d, 0.001f);
  launched("adam", "thread a weight");
  adam<<<4, 256>>>(a, b, c, d, 0.001f);
  launched("adam on 1024 weights", "thread a weight");

  auto tokens = integers(n / 128, n / 128), common = integers(n / 128, 50);
  embed<true><<<n / 256, 256>>>(tokens, a, c);
  launched("embedding", "thread an element");
  embed<false><<<n / 128 / 128, 128>>>(tokens, a, c);
  launched("embedding", "thread a token");
  embed_backward<<<n / 256, 256>>>(tokens, d, c);
  launched("slopes of many tokens", "atomics");
  embed_backward<<<n / 256, 256>>>(common, d, c);
  launched("slopes of 50 tokens", "atomics");

  swish_with_room<<<2048, 64, 256>>>(d, c, n);
  launched("swish", "many blocks resident");
  swish_with_room<<<2048, 64, 48 << 10>>>(d, c, n);
  launched("swish", "four blocks resident");
}
