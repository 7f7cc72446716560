// Transposes, products and a convolution. Each line of output names one launch.
#include "../fixture.cuh"

__global__ void naive_transpose(const float* in, float* out, int size) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  out[x * size + y] = in[y * size + x];
}

template <int padding>
__global__ void tiled_transpose(const float* in, float* out, int size) {
  __shared__ float tile[32][32 + padding];
  int left = blockIdx.x * 32, top = blockIdx.y * 32;
  for (int row = threadIdx.y; row < 32; row += 8)
    tile[row][threadIdx.x] = in[(top + row) * size + left + threadIdx.x];
  __syncthreads();
  for (int row = threadIdx.y; row < 32; row += 8)
    out[(left + row) * size + top + threadIdx.x] = tile[threadIdx.x][row];
}

template <bool rows_along_x>
__global__ void naive_product(const float* a, const float* b, float* c, int size) {
  int x = blockIdx.x * 16 + threadIdx.x, y = blockIdx.y * 16 + threadIdx.y;
  int row = rows_along_x ? x : y, column = rows_along_x ? y : x;
  if (row >= size || column >= size) return;
  float sum = 0;
  for (int k = 0; k < size; ++k) sum += a[row * size + k] * b[k * size + column];
  c[row * size + column] = sum;
}

__global__ void tiled_product(const float* a, const float* b, float* c, int size) {
  __shared__ float a_tile[16][16], b_tile[16][16];
  int x = threadIdx.x, y = threadIdx.y;
  int row = blockIdx.y * 16 + y, column = blockIdx.x * 16 + x;
  float sum = 0;
  for (int start = 0; start < size; start += 16) {
    a_tile[y][x] = row < size && start + x < size ? a[row * size + start + x] : 0;
    b_tile[y][x] = start + y < size && column < size ? b[(start + y) * size + column] : 0;
    __syncthreads();
    for (int k = 0; k < 16; ++k) sum += a_tile[y][k] * b_tile[k][x];
    __syncthreads();
  }
  if (row < size && column < size) c[row * size + column] = sum;
}

__constant__ float weights[5][5];

__global__ void convolve(const float* in, float* out, int width, int height) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height) return;
  float sum = 0;
  for (int dy = -2; dy <= 2; ++dy) {
    for (int dx = -2; dx <= 2; ++dx) {
      if (x + dx >= 0 && x + dx < width && y + dy >= 0 && y + dy < height)
        sum += weights[dy + 2][dx + 2] * in[(y + dy) * width + x + dx];
    }
  }
  out[y * width + x] = sum;
}

__global__ void tiled_convolve(const float* in, float* out, int size) {
  __shared__ float tile[20][20];
  for (int i = threadIdx.y * 16 + threadIdx.x; i < 400; i += 256) {
    int x = blockIdx.x * 16 + i % 20 - 2, y = blockIdx.y * 16 + i / 20 - 2;
    tile[i / 20][i % 20] = x >= 0 && x < size && y >= 0 && y < size ? in[y * size + x] : 0;
  }
  __syncthreads();
  float sum = 0;
  for (int dy = 0; dy < 5; ++dy) {
    for (int dx = 0; dx < 5; ++dx)
      sum += weights[dy][dx] * tile[threadIdx.y + dy][threadIdx.x + dx];
  }
  out[(blockIdx.y * 16 + threadIdx.y) * size + blockIdx.x * 16 + threadIdx.x] = sum;
}

int main() {
  DeviceArray<float> a(128 * 128), b(128 * 128), c(128 * 128);
  const dim3 grid(4, 4), square(16, 16), wide(32, 8);
  puts("naive transpose");
  naive_transpose<<<dim3(4, 16), wide>>>(a.data, c.data, 128);
  puts("tiled transpose");
  tiled_transpose<0><<<grid, wide>>>(a.data, c.data, 128);
  puts("padded transpose");
  tiled_transpose<1><<<grid, wide>>>(a.data, c.data, 128);
  for (int size : {64, 50}) {
    printf("naive product, %d\n", size);
    naive_product<false><<<grid, square>>>(a.data, b.data, c.data, size);
    printf("naive product with rows along x, %d\n", size);
    naive_product<true><<<grid, square>>>(a.data, b.data, c.data, size);
    printf("tiled product, %d\n", size);
    tiled_product<<<grid, square>>>(a.data, b.data, c.data, size);
  }
  puts("convolution, 64 x 64");
  convolve<<<grid, square>>>(a.data, c.data, 64, 64);
  puts("convolution, 101 x 29");
  convolve<<<grid, wide>>>(a.data, c.data, 101, 29);
  puts("tiled convolution");
  tiled_convolve<<<grid, square>>>(a.data, c.data, 64);
}
