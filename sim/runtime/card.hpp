// The GPU that is simulated. sim/cards/README.md explains each figure.
#pragma once

#include <string>

namespace wb::sim {

// clang-format off
#define WB_SIM_CARD_LIMITS(X)                                                                      \
  X(major) X(minor) X(multiprocessors) X(memory_bus_bits) X(multiprocessor_threads)                \
  X(multiprocessor_blocks) X(multiprocessor_registers) X(multiprocessor_shared_bytes)              \
  X(block_shared_bytes_opt_in) X(reserved_shared_bytes) X(l1_bytes) X(l2_bytes) X(copy_engines)
#define WB_SIM_CARD_FIGURES(X)                                                                     \
  X(clock_mhz) X(memory_clock_mhz) X(memory_bytes) X(l2_effective_bytes) X(dram_read_gbs)          \
  X(dram_write_gbs) X(dram_copy_gbs) X(dram_scattered_gbs) X(dram_scattered_write_gbs)             \
  X(dram_fetch_bytes) X(l2_read_gbs) X(l2_write_gbs) X(l2_scattered_gbs)                           \
  X(l2_scattered_write_gbs) X(multiprocessor_l2_bytes_per_cycle) X(pinned_gbs) X(pageable_gbs)     \
  X(fp32_rate) X(fp64_rate) X(half2_rate) X(integer_rate) X(integer_multiply_rate)                 \
  X(special_rate) X(conversion_rate) X(shuffle_rate) X(tensor_f16_rate) X(tensor_tf32_rate)        \
  X(tensor_f64_rate) X(tensor_int8_rate) X(l1_lines_per_cycle) X(arithmetic_latency)               \
  X(fp64_latency) X(special_latency) X(shuffle_latency) X(tensor_latency) X(shared_latency)        \
  X(l1_latency) X(l2_latency) X(dram_latency) X(barrier_latency) X(branch_latency)                 \
  X(global_atomic_same_ns) X(global_float_atomic_same_ns) X(global_atomic_line_ns)                 \
  X(global_atomics_per_ns) X(shared_atomic_cycles) X(shared_atomic_same_cycles)                    \
  X(shared_float_atomic_same_cycles) X(launch_us) X(launch_gap_us) X(launch_host_us)               \
  X(global_atomics_1kb_per_ns) X(global_atomics_16kb_per_ns) X(shared_float_atomic_cycles)         \
  X(loop_turn_latency) X(copy_latency_us) X(block_start_ns) X(warp_start_cycles)
// clang-format on

struct Card {
  std::string name;
  bool measured = false;
  double share = 1;  // of the whole card, which WB_SIM_SHRINK has left
#define WB_SIM_LIMIT(name) unsigned name = 0;
#define WB_SIM_FIGURE(name) double name = 0;
  WB_SIM_CARD_LIMITS(WB_SIM_LIMIT)
  WB_SIM_CARD_FIGURES(WB_SIM_FIGURE)
#undef WB_SIM_LIMIT
#undef WB_SIM_FIGURE
};

// Chosen by WB_SIM_GPU and WB_SIM_SHRINK. One that cannot be read ends the program.
const Card& card();

// What all cards have in common.
namespace limits {
constexpr unsigned block_depth = 64;
constexpr unsigned grid_width = 0x7fffffff;
constexpr unsigned grid_height = 65535;
constexpr unsigned pitch_alignment = 512;
}  // namespace limits

}  // namespace wb::sim
