// What each step of this lab implements. Every sort puts 32-bit keys in ascending order.
#pragma once

#include <cstddef>
#include <span>

#include <wb/step.hpp>

// No step is given more, so an index fits in an unsigned with bits to spare. There may be none.
inline constexpr unsigned most_keys = 1U << 28;

using HostSort = void (*)(std::span<int> keys);

// `spare` is as long as `keys`, and holds rubbish.
using HostSortWithSpare = void (*)(std::span<int> keys, std::span<int> spare);

// Writes the first `count` Fibonacci terms to `terms`, which comes from cudaMalloc.
using DeviceTerms = void (*)(int* terms, unsigned count);

// The same in host memory, for the serial loop that the benchmark compares with.
struct HostTerms {
  void (*write)(std::span<int> terms);
};

struct SortTask {
  int* keys;  // from cudaMalloc
  unsigned count;
  void* scratch;  // from cudaMalloc, and holds rubbish
  std::size_t scratch_bytes;
  int block_threads;  // from --threads: 1 to 1024
};

// With the keys themselves, a sort may take 2.2 times their size, and a little for its tables.
constexpr std::size_t most_scratch_bytes(unsigned count) {
  constexpr std::size_t table_bytes = 64 << 10;
  return count * sizeof(int) * 6 / 5 + table_bytes;
}

struct DeviceSort {
  // Returns where the sorted keys lie: in task.keys or in the scratch memory. It allocates nothing.
  const int* (*sort)(const SortTask& task);
  // How much scratch memory the sort wants, if any. It is allocated before the clock starts.
  std::size_t (*scratch_bytes)(unsigned count) = nullptr;
  // The block size when there is no --threads, or 0 if the step does not take one.
  int default_threads = 0;
};
