// Looking things up, counting them and putting them in order.
#include "../launches.cuh"

__global__ void bisect(const int* sorted, int count, const int* keys, int* places) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, key = keys[i], low = 0, high = count;
  while (low < high) {
    int middle = (low + high) / 2;
    if (sorted[middle] < key) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  places[i] = low;
}

__global__ void letters_global(const unsigned char* text, int n, int* counts) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
    atomicAdd(&counts[text[i]], 1);
  }
}

template <bool sections>
__global__ void letters_shared(const unsigned char* text, int n, int* counts) {
  __shared__ int mine[26];
  if (threadIdx.x < 26) mine[threadIdx.x] = 0;
  __syncthreads();
  int thread = blockIdx.x * blockDim.x + threadIdx.x, threads = gridDim.x * blockDim.x;
  for (int k = 0; k < n / threads; ++k) {
    atomicAdd(&mine[text[sections ? thread * (n / threads) + k : k * threads + thread]], 1);
  }
  __syncthreads();
  if (threadIdx.x < 26) atomicAdd(&counts[threadIdx.x], mine[threadIdx.x]);
}

__global__ void sort_by_rank(const int* in, int* out) {
  __shared__ int keys[128];
  int own = keys[threadIdx.x] = in[blockIdx.x * 128 + threadIdx.x], rank = 0;
  __syncthreads();
  for (int j = 0; j < 128; ++j) rank += keys[j] < own || (keys[j] == own && j < threadIdx.x);
  out[blockIdx.x * 128 + rank] = own;
}

__global__ void sort_odd_even(const int* in, int* out) {
  __shared__ int keys[129];
  for (int i = threadIdx.x; i < 128; i += 64) keys[i] = in[blockIdx.x * 128 + i];
  for (int round = 0; round < 128; ++round) {
    __syncthreads();
    int i = 2 * threadIdx.x + round % 2;
    if (i < 127 && keys[i] > keys[i + 1]) {
      int larger = keys[i];
      keys[i] = keys[i + 1];
      keys[i + 1] = larger;
    }
  }
  __syncthreads();
  for (int i = threadIdx.x; i < 128; i += 64) out[blockIdx.x * 128 + i] = keys[i];
}

template <class T>
__global__ void common_divisors(const int* in, int* out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  T a = in[2 * i] + 1, b = in[2 * i + 1] + 1;
  if (sizeof(T) == 8) a = a << 20 | 1, b = b << 20 | 1;
  while (b != 0) {
    T rest = a % b;
    a = b;
    b = rest;
  }
  out[i] = a;
}

__global__ void follow_links(const int* next, int* out, int steps) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, at = i;
  for (int step = 0; step < steps; ++step) at = next[at];
  out[i] = at;
}

void launch_all() {
  const int n = 1 << 22, m = 1 << 19;
  auto sorted = generate<int>(n, [](int i) { return 3 * i; });
  auto keys = integers(2 * m, 3 * n), rising = generate<int>(m, [](int i) { return 24 * i; });
  Array<int> out(m);
  bisect<<<m / 256, 256>>>(sorted, n, keys, out);
  launched("bisection", "random keys");
  bisect<<<m / 256, 256>>>(sorted, n, rising, out);
  launched("bisection", "rising keys");

  auto text = integers<unsigned char>(2 * n, 26);
  letters_global<<<512, 256>>>(text, 2 * n, out);
  launched("letters", "global");
  letters_shared<false><<<512, 256>>>(text, 2 * n, out);
  launched("letters", "shared");
  letters_shared<true><<<512, 256>>>(text, 2 * n, out);
  launched("letters", "shared in sections");
  letters_shared<false><<<16, 256>>>(text, 2 * n, out);
  launched("letters", "shared in 16 blocks");

  sort_by_rank<<<m / 128, 128>>>(keys, out);
  launched("runs of 128", "by rank");
  sort_odd_even<<<m / 128, 64>>>(keys, out);
  launched("runs of 128", "odd and even");

  common_divisors<unsigned><<<m / 256, 256>>>(keys, out);
  launched("divisors of 32 bits", "Euclid");
  common_divisors<unsigned long long><<<m / 256, 256>>>(keys, out);
  launched("divisors of 64 bits", "Euclid");

  auto links = permutation(n);
  follow_links<<<8, 32>>>(links, out, 200);
  launched("few long chains", "thread a chain");
  follow_links<<<m / 256, 256>>>(links, out, 8);
  launched("many short chains", "thread a chain");
}
