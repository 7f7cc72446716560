// What the three steps of this lab implement.
#pragma once

#include <cstdint>
#include <string>

#include <wb/step.hpp>

// In the order of the columns of a dataset, which has one device a row.
struct Description {
  std::int64_t major = 0;  // the compute capability is major.minor
  std::int64_t minor = 0;
  std::int64_t sms = 0;
  std::int64_t clock_khz = 0;
  std::int64_t memory_clock_khz = 0;
  std::int64_t bus_bits = 0;
  std::int64_t memory_bytes = 0;
  std::int64_t l2_bytes = 0;
  std::int64_t constant_bytes = 0;
  std::int64_t warp_threads = 0;
  std::int64_t threads_per_block = 0;  // this and the rest are upper limits
  std::int64_t shared_bytes_per_block = 0;
  std::int64_t registers_per_block = 0;
  std::int64_t threads_per_sm = 0;
  std::int64_t blocks_per_sm = 0;
  std::int64_t shared_bytes_per_sm = 0;
  std::int64_t registers_per_sm = 0;
  std::int64_t grid_blocks = 0;  // along x
};

// Step 1.
struct InstalledDevice {
  std::string name;
  Description description;
};
using QueryDevice = InstalledDevice (*)(int index);

// Step 2.
struct Peaks {
  std::int64_t bytes_per_second = 0;
  std::int64_t flops = 0;  // single-precision operations a second
};
using DerivePeaks = Peaks (*)(const Description& device);

// Step 3: a kernel that would like a thread for each element.
struct Request {
  std::int64_t elements = 0;  // at least 1
  std::int64_t registers_per_thread = 0;
  std::int64_t shared_bytes_per_thread = 0;  // may be 0
};
// All zero if not even one warp fits.
struct LaunchShape {
  std::int64_t block_threads = 0;
  std::int64_t blocks = 0;
  std::int64_t resident_blocks_per_sm = 0;
};
using ChooseShape = LaunchShape (*)(const Description& device, const Request& kernel);
