// The simulated device: an H100's limits, with few multiprocessors so that persistent grids are
// small.
#pragma once

#include <cstddef>

namespace wb::sim::limits {

constexpr unsigned warp_lanes = 32;
constexpr unsigned block_threads = 1024;
constexpr unsigned block_depth = 64;
constexpr unsigned grid_width = 0x7fffffff;
constexpr unsigned grid_height = 65535;
constexpr unsigned multiprocessors = 4;
constexpr unsigned multiprocessor_threads = 2048;
constexpr unsigned multiprocessor_blocks = 32;
constexpr std::size_t block_shared_bytes = 48 << 10;
constexpr std::size_t block_shared_bytes_opt_in = 227 << 10;
constexpr std::size_t multiprocessor_shared_bytes = 228 << 10;
constexpr std::size_t reserved_shared_bytes = 1 << 10;
constexpr std::size_t constant_bytes = 64 << 10;
constexpr std::size_t pitch_alignment = 512;
// Blocks that may wait for each other at once: one on each multiprocessor of a real H100.
constexpr unsigned resident_blocks = 132;

}  // namespace wb::sim::limits
