// Reductions, scans and sorts of a matrix's rows.
#include "../launches.cuh"

constexpr int width = 1024;

__global__ void softmax_thread_a_row(const float* in, float* out, int n) {
  int first = (blockIdx.x * blockDim.x + threadIdx.x) * n;
  float largest = in[first], sum = 0;
  for (int i = 1; i < n; ++i) largest = fmaxf(largest, in[first + i]);
  for (int i = 0; i < n; ++i) sum += expf(in[first + i] - largest);
  for (int i = 0; i < n; ++i) out[first + i] = expf(in[first + i] - largest) / sum;
}

__global__ void softmax_warp_a_row(const float* in, float* out, int n) {
  int first = (blockIdx.x * blockDim.y + threadIdx.y) * n;
  float largest = in[first], sum = 0;
  for (int i = threadIdx.x; i < n; i += 32) largest = fmaxf(largest, in[first + i]);
  for (int mask = 16; mask > 0; mask /= 2)
    largest = fmaxf(largest, __shfl_xor_sync(~0u, largest, mask));
  for (int i = threadIdx.x; i < n; i += 32) sum += expf(in[first + i] - largest);
  for (int mask = 16; mask > 0; mask /= 2) sum += __shfl_xor_sync(~0u, sum, mask);
  for (int i = threadIdx.x; i < n; i += 32) out[first + i] = expf(in[first + i] - largest) / sum;
}

__global__ void softmax_block_a_row(const float* in, float* out) {
  __shared__ float partial[width];
  int t = threadIdx.x;
  float value = partial[t] = in[blockIdx.x * width + t];
  __syncthreads();
  for (int half = width / 2; half > 0; half /= 2) {
    if (t < half) partial[t] = fmaxf(partial[t], partial[t + half]);
    __syncthreads();
  }
  value = expf(value - partial[0]);
  __syncthreads();
  partial[t] = value;
  __syncthreads();
  for (int half = width / 2; half > 0; half /= 2) {
    if (t < half) partial[t] += partial[t + half];
    __syncthreads();
  }
  out[blockIdx.x * width + t] = value / partial[0];
}

__global__ void dot(const double* a, const double* b, double* partial_sums, int n) {
  extern __shared__ double cache[];
  double sum = 0;
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
    sum += a[i] * b[i];
  }
  cache[threadIdx.x] = sum;
  for (int half = blockDim.x / 2; half > 0; half /= 2) {
    __syncthreads();
    if (threadIdx.x < half) cache[threadIdx.x] += cache[threadIdx.x + half];
  }
  if (threadIdx.x == 0) partial_sums[blockIdx.x] = cache[0];
}

__global__ void running_sums_thread_a_row(const int* in, int* out, int n) {
  int first = (blockIdx.x * blockDim.x + threadIdx.x) * n, sum = 0;
  for (int i = 0; i < n; ++i) out[first + i] = sum += in[first + i];
}

__global__ void running_sums_warp_a_row(const int* in, int* out, int n) {
  int first = (blockIdx.x * blockDim.y + threadIdx.y) * n, carry = 0;
  for (int i = threadIdx.x; i < n; i += 32) {
    int sum = in[first + i];
    for (int offset = 1; offset < 32; offset *= 2) {
      int before = __shfl_up_sync(~0u, sum, offset);
      if (threadIdx.x >= offset) sum += before;
    }
    out[first + i] = carry + sum;
    carry += __shfl_sync(~0u, sum, 31);
  }
}

__global__ void running_sums_two_buffers(const int* in, int* out) {
  __shared__ int buffers[2][width];
  int t = threadIdx.x, now = 0;
  buffers[0][t] = in[blockIdx.x * width + t];
  for (int offset = 1; offset < width; offset *= 2, now = 1 - now) {
    __syncthreads();
    buffers[1 - now][t] = buffers[now][t] + (t >= offset ? buffers[now][t - offset] : 0);
  }
  out[blockIdx.x * width + t] = buffers[now][t];
}

constexpr int run = 256;

__device__ void order(int& first, int& second) {
  if (first > second) {
    int larger = first;
    first = second;
    second = larger;
  }
}

__global__ void sort_bitonic(const int* in, int* out) {
  __shared__ int keys[run];
  int t = threadIdx.x;
  keys[t] = in[blockIdx.x * run + t];
  __syncthreads();
  for (int size = 2; size <= run; size *= 2) {
    for (int distance = size / 2; distance > 0; distance /= 2) {
      int other = t ^ distance;
      if (other > t) order(keys[t & size ? other : t], keys[t & size ? t : other]);
      __syncthreads();
    }
  }
  out[blockIdx.x * run + t] = keys[t];
}

__global__ void sort_odd_even(const int* in, int* out) {
  __shared__ int keys[run];
  for (int i = threadIdx.x; i < run; i += blockDim.x) keys[i] = in[blockIdx.x * run + i];
  __syncthreads();
  for (int phase = 0; phase < run; ++phase) {
    int i = 2 * threadIdx.x + phase % 2;
    if (i + 1 < run) order(keys[i], keys[i + 1]);
    __syncthreads();
  }
  for (int i = threadIdx.x; i < run; i += blockDim.x) out[blockIdx.x * run + i] = keys[i];
}

__global__ void sort_by_rank(const int* in, int* out) {
  __shared__ int keys[run];
  int t = threadIdx.x, key = keys[t] = in[blockIdx.x * run + t], rank = 0;
  __syncthreads();
  for (int i = 0; i < run; ++i) rank += keys[i] < key || (keys[i] == key && i < t);
  out[blockIdx.x * run + rank] = key;
}

void launch_all() {
  const int rows = 4096, n = rows * width;
  auto scores = fractions(n);
  Array<float> out(n);
  softmax_thread_a_row<<<rows / 64, 64>>>(scores, out, width);
  launched("softmax", "thread a row");
  softmax_warp_a_row<<<rows / 4, dim3(32, 4)>>>(scores, out, width);
  launched("softmax", "warp a row");
  softmax_block_a_row<<<rows, width>>>(scores, out);
  launched("softmax", "block a row");

  auto a = fractions<double>(n), b = fractions<double>(n);
  dot<<<n / 512, 512, 512 * sizeof(double)>>>(a, b, out.as<double>(), n);
  launched("dot product", "element a thread");
  dot<<<528, 512, 512 * sizeof(double)>>>(a, b, out.as<double>(), n);
  launched("dot product", "528 blocks");
  dot<<<16, 512, 512 * sizeof(double)>>>(a, b, out.as<double>(), n);
  launched("dot product", "16 blocks");

  auto keys = integers(n, 1 << 20);
  running_sums_thread_a_row<<<rows / 32, 32>>>(keys, out.as<int>(), width);
  launched("running sums", "thread a row");
  running_sums_warp_a_row<<<rows / 8, dim3(32, 8)>>>(keys, out.as<int>(), width);
  launched("running sums", "warp a row");
  running_sums_two_buffers<<<rows, width>>>(keys, out.as<int>());
  launched("running sums", "two buffers");

  sort_bitonic<<<rows, run>>>(keys, out.as<int>());
  launched("sort runs", "bitonic");
  sort_odd_even<<<rows, run / 2>>>(keys, out.as<int>());
  launched("sort runs", "odd-even");
  sort_by_rank<<<rows, run>>>(keys, out.as<int>());
  launched("sort runs", "ranks");
  sort_bitonic<<<1, run>>>(keys, out.as<int>());
  launched("sort one run", "bitonic");
}
