// The model's constants that no microbenchmark gives. They were chosen on sim/tests/timing/fitted,
// and hold for every kernel and every card.
#pragma once

namespace wb::sim::fitted {

// How well two kinds of work overlap, as the power of a norm: 1 adds them, and a large one takes
// the greater.
constexpr double within_multiprocessor = 2.5;
constexpr double within_memory = 4;
constexpr double multiprocessor_and_memory = 4;
constexpr double latency_and_throughput = 2.3;
constexpr double starting_and_running = 6;

// A loop's branch, as a share of its shortest turn; any other, in taken branches.
constexpr double loop_branch_share = 0.55;
constexpr double short_branch_turns = 1.5;

// The share of a miss's latency that a warp pays if another has asked for the same line.
constexpr double wait_for_shared_line = 0.7;
// DRAM's latency under load, over its idle one; and how a share of missing sectors delays requests.
constexpr double loaded_dram_latency = 1.3;
constexpr double miss_exponent = 0.7;
// How much less than its peak a multiprocessor gets through to L2.
constexpr double link_read_factor = 1.5;
constexpr double link_write_factor = 2;

constexpr double constant_address_cycles = 2;
constexpr double local_element_lines = 2;
// Of a compare-and-swap loop, for each other lane on the same address.
constexpr double retries_a_rival = 4;
// What it costs a warp to try a swap in shared memory again.
constexpr double shared_retry_cycles = 6;
// From one block's change of a word to the next that depends on it, in trips to L2.
constexpr double handover_latencies = 1.9;
// Standard deviations by which the last multiprocessor finishes after the average one.
constexpr double tail_deviations = 2;
// A kernel with arguments over an empty one.
constexpr double launch_with_arguments = 1.15;

}  // namespace wb::sim::fitted
