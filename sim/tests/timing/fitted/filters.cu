// Cellular automata, filters and finite differences.
#include "../launches.cuh"

__global__ void life(const unsigned char* in, unsigned char* out, int n) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  int alive = 0;
  for (int dy = -1; dy <= 1; ++dy) {
    for (int dx = -1; dx <= 1; ++dx) alive += in[(y + dy + n) % n * n + (x + dx + n) % n];
  }
  out[y * n + x] = alive == 3 || (alive == 4 && in[y * n + x]);
}

__global__ void life_tiled(const unsigned char* in, unsigned char* out, int n) {
  __shared__ unsigned char tile[18][34];
  int left = blockIdx.x * 32, top = blockIdx.y * 16, x = threadIdx.x, y = threadIdx.y;
  for (int i = y * 32 + x; i < 18 * 34; i += 512) {
    tile[i / 34][i % 34] = in[(top + i / 34 - 1 + n) % n * n + (left + i % 34 - 1 + n) % n];
  }
  __syncthreads();
  int alive = 0;
  for (int i = 0; i < 9; ++i) alive += tile[y + i / 3][x + i % 3];
  out[(top + y) * n + left + x] = alive == 3 || (alive == 4 && tile[y + 1][x + 1]);
}

constexpr int taps = 64;

__global__ void fir(const float* signal, const float* weights, float* out, int count) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float sum = 0;
  for (int k = 0; k < count; ++k) sum += weights[k] * signal[i + k];
  out[i] = sum;
}

__global__ void fir_summing_in_memory(const float* signal, const float* weights, float* out,
                                      int count) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = 0;
  for (int k = 0; k < count; ++k) out[i] += weights[k] * signal[i + k];
}

template <int each>
__global__ void fir_staged(const float* signal, const float* weights, float* out) {
  __shared__ float window[256 * each + taps], my_weights[taps];
  int first = blockIdx.x * 256 * each, t = threadIdx.x;
  for (int i = t; i < 256 * each + taps; i += 256) window[i] = signal[first + i];
  if (t < taps) my_weights[t] = weights[t];
  __syncthreads();
  float sums[each] = {};
#pragma unroll
  for (int k = 0; k < taps; ++k) {
    for (int j = 0; j < each; ++j) sums[j] += my_weights[k] * window[t * each + j + k];
  }
  for (int j = 0; j < each; ++j) out[first + t * each + j] = sums[j];
}

__global__ void box_down_columns(const float* in, float* out, int n, int length) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  float sum = 0;
  for (int k = 0; k < length; ++k) sum += in[min(y + k, n - 1) * n + x];
  out[y * n + x] = sum / length;
}

__global__ void box_sliding(const float* in, float* out, int n, int length) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  float sum = 0;
  for (int k = 0; k < length; ++k) sum += in[k * n + x];
  for (int y = 0; y < n; ++y) {
    out[y * n + x] = sum / length;
    sum += in[min(y + length, n - 1) * n + x] - in[y * n + x];
  }
}

template <bool along_rows>
__global__ void wave(const double* now, double* before, int n) {
  int u = blockIdx.x * blockDim.x + threadIdx.x, v = blockIdx.y * blockDim.y + threadIdx.y;
  if (u < 2 || v < 2 || u >= n - 2 || v >= n - 2) return;
  int i = along_rows ? v * n + u : u * n + v;
  double near = now[i - 1] + now[i + 1] + now[i - n] + now[i + n];
  double far = now[i - 2] + now[i + 2] + now[i - 2 * n] + now[i + 2 * n];
  before[i] = 2 * now[i] - before[i] + 0.1 * (16 * near - far - 60 * now[i]) / 12;
}

__global__ void bilateral(const float* in, float* out, int n, int radius) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  float centre = in[y * n + x], sum = 0, total = 0;
  for (int dy = -radius; dy <= radius; ++dy) {
    for (int dx = -radius; dx <= radius; ++dx) {
      float value = in[min(max(y + dy, 0), n - 1) * n + min(max(x + dx, 0), n - 1)];
      float weight = expf(-(dx * dx + dy * dy) / 18.0f - (value - centre) * (value - centre) * 8);
      sum += weight * value;
      total += weight;
    }
  }
  out[y * n + x] = sum / total;
}

void launch_all() {
  int n = 3072;
  auto cells = integers<unsigned char>(n * n, 2);
  Array<float> out(1 << 22);
  life<<<dim3(n / 32, n / 16), dim3(32, 16)>>>(cells, out.as<unsigned char>(), n);
  launched("life", "naive");
  life_tiled<<<dim3(n / 32, n / 16), dim3(32, 16)>>>(cells, out.as<unsigned char>(), n);
  launched("life", "tiled");

  n = 1 << 21;
  auto signal = fractions(1 << 22), weights = fractions(taps);
  fir<<<n / 256, 256>>>(signal, weights, out, taps);
  launched("fir", "naive");
  fir_summing_in_memory<<<n / 256, 256>>>(signal, weights, out, taps);
  launched("fir", "summing in memory");
  fir_staged<1><<<n / 256, 256>>>(signal, weights, out);
  launched("fir", "staged");
  fir_staged<8><<<n / 2048, 256>>>(signal, weights, out);
  launched("fir", "8 results a thread");

  n = 1536;
  box_down_columns<<<dim3(n / 256, n), 256>>>(signal, out, n, 41);
  launched("box filter", "blocks of one row");
  box_down_columns<<<dim3(n / 32, n / 16), dim3(32, 16)>>>(signal, out, n, 41);
  launched("box filter", "blocks of 32 by 16");
  box_sliding<<<n / 64, 64>>>(signal, out, n, 41);
  launched("box filter", "sliding");

  n = 2560;
  auto now = fractions<double>(n * n), before = fractions<double>(n * n);
  wave<true><<<dim3(n / 32, n / 8), dim3(32, 8)>>>(now, before, n);
  launched("wave", "warps along rows");
  wave<false><<<dim3(n / 32, n / 8), dim3(32, 8)>>>(now, before, n);
  launched("wave", "warps down columns");

  n = 768;
  bilateral<<<dim3(n / 16, n / 16), dim3(16, 16)>>>(signal, out, n, 4);
  launched("bilateral filter", "naive");
}
