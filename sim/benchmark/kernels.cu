#include "kernels.hpp"

constexpr int tile = 16;
constexpr int block_threads = 256;

__global__ void tiled_product(const float* a, const float* b, float* product, int size) {
  __shared__ float a_tile[tile][tile];
  __shared__ float b_tile[tile][tile];
  const int x = threadIdx.x, y = threadIdx.y;
  const int row = blockIdx.y * tile + y, column = blockIdx.x * tile + x;
  float sum = 0;
  for (int start = 0; start < size; start += tile) {
    a_tile[y][x] = a[row * size + start + x];
    b_tile[y][x] = b[(start + y) * size + column];
    __syncthreads();
    for (int k = 0; k < tile; ++k) sum += a_tile[y][k] * b_tile[k][x];
    __syncthreads();
  }
  product[row * size + column] = sum;
}

template <class T>
__global__ void increment(T* values) {
  ++values[blockIdx.x * blockDim.x + threadIdx.x];
}

void multiply_in_tiles(const float* a, const float* b, float* product, int size) {
  tiled_product<<<dim3(size / tile, size / tile), dim3(tile, tile)>>>(a, b, product, size);
}

void increment_words(void* data, std::size_t bytes) {
  increment<<<bytes / sizeof(int) / block_threads, block_threads>>>(static_cast<int*>(data));
}

void increment_bytes(void* data, std::size_t bytes) {
  increment<<<bytes / block_threads, block_threads>>>(static_cast<char*>(data));
}
