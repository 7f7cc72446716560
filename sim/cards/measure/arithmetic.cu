// The pipes of one SM: many independent chains give a rate, and a lone one a latency.
#include "card.cuh"
#include "operations.cuh"
#include "stopwatch.cuh"

namespace {

constexpr int turns = 256;
constexpr int steps_a_turn = 256;         // so many that the loop's own instructions do not show
constexpr unsigned operand = 0x3f003c01;  // an ordinary number as a float, double or half

template <class Operation, int chains, int steps>
__global__ void run_chains(unsigned a, unsigned b, int turns, Lap* lap) {
  Operation chain[chains]{};
  for (int i = 0; i < chains; ++i) chain[i].x = threadIdx.x + i;
  const long long start = start_lap();
#pragma unroll 1
  for (int turn = 0; turn < turns; ++turn) {
#pragma unroll
    for (int i = 0; i < steps; ++i) chain[i % chains].step(a, b);
  }
  unsigned result = 0;
  for (int i = 0; i < chains; ++i) result += static_cast<unsigned>(chain[i].x);
  end_lap(lap, start, result);
}

// Twice the turns less once the turns, so that the start and the end cancel.
template <class Operation, int chains, int steps>
double cycles_a_turn(int threads) {
  const auto run = [&](int count) {
    return cycles([&](Lap* lap) {
      run_chains<Operation, chains, steps><<<1, threads>>>(operand, operand, count, lap);
    });
  };
  return (run(2 * turns) - run(turns)) / turns;
}

template <class Operation>
double rate() {
  constexpr int threads = 1024;
  return threads * steps_a_turn * Operation::results /
         cycles_a_turn<Operation, 4, steps_a_turn>(threads);
}

template <class Operation>
double latency() {
  return cycles_a_turn<Operation, 1, steps_a_turn>(warp_lanes) / steps_a_turn;
}

// What a turn adds to a chain that is long enough to hide the counter and its comparison.
double branch_latency() {
  const double short_turn = cycles_a_turn<Fp32, 1, 16>(warp_lanes);
  const double long_turn = cycles_a_turn<Fp32, 1, 32>(warp_lanes);
  return 2 * short_turn - long_turn;
}

}  // namespace

void measure_clock(Card& card) {
  // One wave of blocks keeps every SM busy for about a second in all.
  constexpr int busy_turns = 100'000;
  const Buffer lap(sizeof(Lap));
  card.cycles_per_second = median([&] {
    const double elapsed = seconds_once([&] {
      run_chains<Fp32, 4, steps_a_turn>
          <<<card.device.multiProcessorCount, 1024>>>(operand, operand, busy_turns, lap.as<Lap>());
    });
    long long counted = 0;
    check(cudaMemcpy(&counted, lap.as<Lap>(), sizeof counted, cudaMemcpyDeviceToHost));
    return counted / elapsed;
  });
  card.set("clock_mhz", card.cycles_per_second * 1e-6);
}

void measure_arithmetic(Card& card) {
  const bool ampere_or_later = card.device.major >= 8;
  card.set("fp32_rate", rate<Fp32>());
  card.set("fp64_rate", rate<Fp64>());
  card.set("half2_rate", rate<Half2>());
  card.set("integer_rate", rate<Integer>());
  card.set("integer_multiply_rate", rate<IntegerMultiply>());
  card.set("special_rate", rate<Special>());
  card.set("conversion_rate", rate<Conversion>());
  card.set("shuffle_rate", rate<Shuffle>());
  card.set("tensor_f16_rate", rate<TensorF16>());
  card.set("tensor_tf32_rate", ampere_or_later ? rate<TensorTf32>() : 0);
  card.set("tensor_f64_rate", card.device.major >= 9 ? rate<WideTensorF64>()
                              : ampere_or_later      ? rate<TensorF64>()
                                                     : 0);
  card.set("tensor_int8_rate", rate<TensorInt8>());
  card.set("arithmetic_latency", latency<Fp32>());
  card.set("fp64_latency", latency<Fp64>());
  card.set("special_latency", latency<Special>());
  card.set("shuffle_latency", latency<Shuffle>());
  card.set("tensor_latency", latency<TensorF16>());
  card.set("branch_latency", branch_latency());
  card.set("loop_turn_latency", cycles_a_turn<Fp32, 1, 1>(warp_lanes));
}
