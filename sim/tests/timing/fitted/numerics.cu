// Integration, number theory and small dynamic programs: work that a thread does by itself.
#include "../launches.cuh"

template <class T>
__global__ void integrate_pi(T* parts, int steps) {
  int thread = blockIdx.x * blockDim.x + threadIdx.x;
  T width = T(1) / steps, sum = 0;
  for (int i = thread; i < steps; i += gridDim.x * blockDim.x) {
    T x = (i + T(0.5)) * width;
    sum += 4 / (1 + x * x);
  }
  parts[thread] = sum * width;
}

template <bool fast>
__global__ void fourier(const float* signal, float2* spectrum, int n) {
  int k = blockIdx.x * blockDim.x + threadIdx.x;
  float2 sum = {0, 0};
  for (int t = 0; t < n; ++t) {
    float angle = -6.2831853f * (k * t & (n - 1)) / n, sample = signal[blockIdx.y * n + t];
    sum.x += sample * (fast ? __cosf(angle) : cosf(angle));
    sum.y += sample * (fast ? __sinf(angle) : sinf(angle));
  }
  spectrum[blockIdx.y * n + k] = sum;
}

template <class T>
__global__ void lorenz(const float* starts, float* ends, int steps) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  T x = starts[i], y = 1, z = 1, dt = 0.002;
  for (int step = 0; step < steps; ++step) {
    T dx = 10 * (y - x), dy = x * (28 - z) - y, dz = x * y - T(8.0 / 3) * z;
    x += dt * dx;
    y += dt * dy;
    z += dt * dz;
  }
  ends[i] = x + y + z;
}

__global__ void collatz(int* lengths) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, length = 0;
  for (unsigned long long x = i + 1; x != 1; ++length) x = x % 2 ? 3 * x + 1 : x / 2;
  lengths[i] = length;
}

// With `step` 2, only the odd numbers get a thread.
__global__ void test_primes(int* is_prime, int step) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, number = 3 + i * step, prime = 1;
  for (int divisor = 2; divisor * divisor <= number && prime; ++divisor)
    prime = number % divisor != 0;
  is_prime[i] = prime;
}

__global__ void random_paths(float* ends, int steps) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  unsigned state = i * 747796405u + 1;
  const auto uniform = [&] {
    state = state * 1664525u + 1013904223u;
    return ((state >> 8) + 1) * 0x1p-24f;
  };
  float price = 100;
  for (int step = 0; step < steps; ++step) {
    float length = sqrtf(-2 * logf(uniform()));
    price *= expf(0.01f * length * cospif(2 * uniform()));
  }
  ends[i] = price;
}

constexpr int longest = 32;

// The row is a local array in memory if `length` is known only at run time, else in registers.
template <int fixed_length>
__global__ void edit_distances(const unsigned char* words, int* out, int given_length) {
  const int length = fixed_length ? fixed_length : given_length;
  int word = blockIdx.x * blockDim.x + threadIdx.x + 1, row[longest + 1];
  for (int j = 0; j <= length; ++j) row[j] = j;
  for (int i = 1; i <= length; ++i) {
    int letter = words[word * length + i - 1], diagonal = row[0];
    row[0] = i;
    for (int j = 1; j <= length; ++j) {
      int above = row[j];
      row[j] = min(min(above, row[j - 1]) + 1, diagonal + (letter != words[j - 1]));
      diagonal = above;
    }
  }
  out[word - 1] = row[length];
}

// Each thread finds the commonest of its 64 values, by counting them in a local array.
__global__ void modes(const int* values, int* out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, threads = gridDim.x * blockDim.x;
  int counts[48] = {}, best = 0;
  for (int k = 0; k < 64; ++k) ++counts[values[k * threads + i]];
  for (int value = 1; value < 48; ++value) {
    if (counts[value] > counts[best]) best = value;
  }
  out[i] = best;
}

void launch_all() {
  const int n = 1 << 19;
  auto values = fractions(n);
  Array<float> out(2 * n);
  integrate_pi<<<1024, 256>>>(out.data, 1 << 26);
  launched("pi", "float");
  integrate_pi<<<1024, 256>>>(out.as<double>(), 1 << 26);
  launched("pi", "double");
  integrate_pi<<<132, 128>>>(out.data, 1 << 26);
  launched("pi", "float with four warps an SM");

  fourier<false><<<dim3(4, 128), 128>>>(values, out.as<float2>(), 512);
  launched("fourier", "accurate");
  fourier<true><<<dim3(4, 128), 128>>>(values, out.as<float2>(), 512);
  launched("fourier", "intrinsics");

  lorenz<float><<<n / 256, 256>>>(values, out, 400);
  launched("lorenz", "float");
  lorenz<double><<<n / 256, 256>>>(values, out, 400);
  launched("lorenz", "double");
  lorenz<float><<<n / 8, 8>>>(values, out, 400);
  launched("lorenz", "float in blocks of 8");
  lorenz<double><<<4, 64>>>(values, out, 3000);
  launched("few long orbits", "double");

  collatz<<<n / 256, 256>>>(out.as<int>());
  launched("collatz", "number a thread");
  test_primes<<<n / 256, 256>>>(out.as<int>(), 1);
  launched("primes", "every number");
  test_primes<<<n / 512, 256>>>(out.as<int>(), 2);
  launched("primes", "odd numbers");
  random_paths<<<n / 256, 256>>>(out, 50);
  launched("random paths", "path a thread");

  const int count = 1 << 17;
  auto words = integers<unsigned char>((count + 1) * longest, 4);
  edit_distances<0><<<count / 128, 128>>>(words, out.as<int>(), longest);
  launched("edit distance", "row in local memory");
  edit_distances<longest><<<count / 128, 128>>>(words, out.as<int>(), longest);
  launched("edit distance", "row in registers");
  auto small_values = integers(64 * count, 48);
  modes<<<count / 256, 256>>>(small_values, out.as<int>());
  launched("modes", "local counts");
}
