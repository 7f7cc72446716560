// The simulator's speed beside serial C++, and the memory that its checks take.
#include <cuda_runtime.h>
#include <sys/resource.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <ctime>
#include <string_view>
#include <vector>

#include "kernels.hpp"

namespace {

constexpr int size = 512;
constexpr std::size_t matrix_bytes = sizeof(float) * size * size;
constexpr int runs = 5;

// Milliseconds by the clock, and of all threads' CPU time, which a busy machine disturbs less.
struct Times {
  template <class Function>
  void add(Function function) {
    const auto start = std::chrono::steady_clock::now();
    const std::clock_t cpu_start = std::clock();
    function();
    cpu.push_back(1000.0 * static_cast<double>(std::clock() - cpu_start) / CLOCKS_PER_SEC);
    wall.push_back(
        std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
            .count());
  }

  std::vector<double> wall, cpu;
};

double median(std::vector<double> times) {
  std::sort(times.begin(), times.end());
  return times[times.size() / 2];
}

[[gnu::noinline]] void multiply_serially(const float* a, const float* b, float* product) {
  for (int row = 0; row < size; ++row) {
    for (int column = 0; column < size; ++column) {
      float sum = 0;
      for (int k = 0; k < size; ++k) sum += a[row * size + k] * b[k * size + column];
      product[row * size + column] = sum;
    }
  }
}

int measure_speed(const char* label) {
  // Small whole numbers, so that both products are exact.
  std::vector<float> a(size * size), b(a.size()), expected(a.size()), product(a.size());
  for (std::size_t i = 0; i < a.size(); ++i) {
    a[i] = static_cast<float>(i % 7);
    b[i] = static_cast<float>(i % 5);
  }
  float* device[3] = {};
  for (float*& matrix : device) cudaMalloc(&matrix, matrix_bytes);
  cudaMemcpy(device[0], a.data(), matrix_bytes, cudaMemcpyHostToDevice);
  cudaMemcpy(device[1], b.data(), matrix_bytes, cudaMemcpyHostToDevice);
  Times serial, simulated;
  for (int run = 0; run < runs; ++run) {
    serial.add([&] { multiply_serially(a.data(), b.data(), expected.data()); });
    simulated.add([&] { multiply_in_tiles(device[0], device[1], device[2], size); });
  }
  cudaMemcpy(product.data(), device[2], matrix_bytes, cudaMemcpyDeviceToHost);
  for (float* matrix : device) cudaFree(matrix);
  if (product != expected) {
    std::fputs("the simulated product is wrong\n", stderr);
    return 1;
  }
  std::printf("%-28s %5.0f ms, %4.1fx serial C++; CPU time %5.0f ms, %4.1fx\n", label,
              median(simulated.wall), median(simulated.wall) / median(serial.wall),
              median(simulated.cpu), median(simulated.cpu) / median(serial.cpu));
  return 0;
}

double peak_bytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return 1024.0 * static_cast<double>(usage.ru_maxrss);
}

int measure_memory(const char* label, void (*increment)(void*, std::size_t)) {
  constexpr std::size_t bytes = 64 << 20;
  const double before = peak_bytes();
  void* data = nullptr;
  if (cudaMalloc(&data, bytes) != cudaSuccess) return 1;
  cudaMemset(data, 0, bytes);
  increment(data, bytes);
  cudaFree(data);
  std::printf("%-28s %6.2f bytes more for each byte\n", label, (peak_bytes() - before) / bytes - 1);
  return 0;
}

}  // namespace

int main(int argc, char** argv) {
  const std::string_view what = argc == 3 ? argv[1] : "";
  if (what == "speed") return measure_speed(argv[2]);
  if (what == "words") return measure_memory(argv[2], increment_words);
  if (what == "bytes") return measure_memory(argv[2], increment_bytes);
  std::fputs("usage: sim_benchmark_checked speed|words|bytes LABEL\n", stderr);
  return 2;
}
