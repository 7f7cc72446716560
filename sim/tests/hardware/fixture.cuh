// What the recorded programs share: an owning device array, and ways to print results.
#pragma once

#include <cstdio>
#include <vector>

template <class T>
struct DeviceArray {
  T* data = nullptr;
  size_t size;

  explicit DeviceArray(const std::vector<T>& values) : size(values.size()) {
    cudaMalloc(&data, size * sizeof(T));
    cudaMemcpy(data, values.data(), size * sizeof(T), cudaMemcpyHostToDevice);
  }
  explicit DeviceArray(size_t zeros) : DeviceArray(std::vector<T>(zeros)) {}
  DeviceArray(const DeviceArray&) = delete;
  ~DeviceArray() { cudaFree(data); }

  std::vector<T> to_host() const {
    std::vector<T> values(size);
    cudaMemcpy(values.data(), data, size * sizeof(T), cudaMemcpyDeviceToHost);
    return values;
  }
};

// Whole numbers from 0 to 100 in no obvious order. Sums of them are exact in a float.
template <class T>
std::vector<T> scrambled(size_t size) {
  std::vector<T> values(size);
  for (size_t i = 0; i < size; ++i) values[i] = static_cast<T>((i * 37 + 11) % 101);
  return values;
}

// Prints whole numbers: up to 64 in full, more as a checksum that depends on their order.
template <class T>
void print(const char* name, const DeviceArray<T>& array) {
  printf("%s:", name);
  unsigned long long checksum = 0;
  for (T value : array.to_host()) {
    if (array.size <= 64) printf(" %lld", static_cast<long long>(value));
    checksum = checksum * 1000003 + static_cast<long long>(value);
  }
  if (array.size > 64) printf(" checksum %llx", checksum);
  printf("\n");
}

#define SHOW(format, ...) printf("%s = " format "\n", #__VA_ARGS__, __VA_ARGS__)
