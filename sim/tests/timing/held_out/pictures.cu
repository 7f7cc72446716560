// Turning, shrinking, colouring and comparing images.
#include "../launches.cuh"

constexpr int side = 2048;

__global__ void turn_by_input(const int* in, int* out) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  out[x * side + side - 1 - y] = in[y * side + x];
}

template <int pitch>
__global__ void turn_tiles(const int* in, int* out) {
  __shared__ int tile[32][pitch];
  int left = blockIdx.x * 32, top = blockIdx.y * 32;
  for (int y = threadIdx.y; y < 32; y += 4)
    tile[y][threadIdx.x] = in[(top + y) * side + left + threadIdx.x];
  __syncthreads();
  for (int x = threadIdx.y; x < 32; x += 4) {
    out[(left + x) * side + side - 32 - top + threadIdx.x] = tile[31 - threadIdx.x][x];
  }
}

__global__ void grey_by_bytes(const unsigned char* rgb, unsigned char* grey) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  grey[i] = 0.21f * rgb[3 * i] + 0.72f * rgb[3 * i + 1] + 0.07f * rgb[3 * i + 2];
}

__global__ void grey_by_words(const unsigned* rgb, unsigned* grey) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  unsigned words[3] = {rgb[3 * i], rgb[3 * i + 1], rgb[3 * i + 2]}, packed = 0;
  auto byte = [&](int at) { return words[at / 4] >> at % 4 * 8 & 255; };
  for (int p = 0; p < 4; ++p)
    packed |= (54 * byte(3 * p) + 184 * byte(3 * p + 1) + 18 * byte(3 * p + 2)) >> 8 << 8 * p;
  grey[i] = packed;
}

__global__ void shrink(const float* in, float* out, int factor) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  float sum = 0;
  for (int dy = 0; dy < factor; ++dy) {
    for (int dx = 0; dx < factor; ++dx) sum += in[(y * factor + dy) * side + x * factor + dx];
  }
  out[y * (side / factor) + x] = sum / (factor * factor);
}

template <bool fast>
__global__ void correct_gamma(const float* in, float* out, float exponent) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = fast ? __powf(in[i], exponent) : powf(in[i], exponent);
}

__global__ void best_shift(const float* left, const float* right, int* shifts) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  float window[9], least = 1e30f;
  int best = 0;
  for (int k = 0; k < 9; ++k) window[k] = left[(y + k / 3) * side + x + k % 3];
  for (int shift = 0; shift < 24; ++shift) {
    float cost = 0;
    for (int k = 0; k < 9; ++k)
      cost += fabsf(window[k] - right[(y + k / 3) * side + x + shift + k % 3]);
    if (cost < least) least = cost, best = shift;
  }
  shifts[y * side + x] = best;
}

void launch_all() {
  const int n = side * side;
  auto image = fractions(n);
  Array<int> out(n);
  turn_by_input<<<dim3(side / 32, side / 8), dim3(32, 8)>>>(image.as<int>(), out);
  launched("quarter turn", "rows of 32");
  turn_by_input<<<dim3(side / 8, side / 32), dim3(8, 32)>>>(image.as<int>(), out);
  launched("quarter turn", "rows of 8");
  turn_tiles<32><<<dim3(side / 32, side / 32), dim3(32, 4)>>>(image.as<int>(), out);
  launched("quarter turn", "tiles");
  turn_tiles<33><<<dim3(side / 32, side / 32), dim3(32, 4)>>>(image.as<int>(), out);
  launched("quarter turn", "padded tiles");

  grey_by_bytes<<<n / 64, 64>>>(image.as<unsigned char>(), out.as<unsigned char>());
  launched("grey", "bytes in small blocks");
  grey_by_bytes<<<n / 512, 512>>>(image.as<unsigned char>(), out.as<unsigned char>());
  launched("grey", "bytes");
  grey_by_words<<<n / 1024, 256>>>(image.as<unsigned>(), out.as<unsigned>());
  launched("grey", "words");

  shrink<<<dim3(64, 64), dim3(16, 16)>>>(image, out.as<float>(), 2);
  launched("shrink by 2", "thread an output");
  shrink<<<dim3(4, 4), dim3(16, 16)>>>(image, out.as<float>(), 32);
  launched("shrink by 32", "thread an output");

  correct_gamma<false><<<n / 256, 256>>>(image, out.as<float>(), 2.2f);
  launched("gamma", "powf");
  correct_gamma<true><<<n / 256, 256>>>(image, out.as<float>(), 2.2f);
  launched("gamma", "intrinsic");

  best_shift<<<dim3(16, 64), dim3(32, 8)>>>(image, image + n / 2, out);
  launched("stereo", "warps along rows");
  best_shift<<<dim3(256, 4), dim3(2, 128)>>>(image, image + n / 2, out);
  launched("stereo", "warps down columns");
}
