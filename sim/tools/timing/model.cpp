#include "timing/model.hpp"

#include <algorithm>
#include <cmath>

#include "card.hpp"
#include "execution/requests.hpp"
#include "execution/waits.hpp"
#include "timing/explanation.hpp"
#include "timing/fitted.hpp"

namespace wb::sim {
namespace {

// Work on two resources overlaps, though never perfectly: a little more than the greater.
double overlapped(std::initializer_list<double> times, double sharpness) {
  const double most = std::max(times);
  double sum = 0;
  for (const double time : times) sum += most == 0 ? 0 : std::pow(time / most, sharpness);
  return most * std::pow(sum, 1 / sharpness);
}

double through_l1(const Demand& demand) {
  return demand[Resource::shared] + demand[Resource::shared_atomics] + demand[Resource::l1];
}

// The cycles for which a block keeps its multiprocessor busy.
double own_cycles(const Demand& demand) {
  return overlapped({std::max(demand[Resource::issue], demand[Resource::integer]),
                     demand[Resource::fp64], demand[Resource::special], demand[Resource::tensor],
                     through_l1(demand), demand[Resource::link]},
                    fitted::within_multiprocessor);
}

// A chain through most of the first blocks is taken to run through the whole grid, and on a shrunk
// card through the blocks that are missing too.
double waiting_cycles(double blocks, unsigned chain) {
  const double looked_at = std::min<double>(blocks, Waits::most_blocks);
  if (chain < 2 || 2 * chain < looked_at) return 0;
  return blocks / card().share * chain / (looked_at - 1) * fitted::handover_latencies *
         card().l2_latency;
}

}  // namespace

Estimate estimate_of(const KernelLaunch& launch, const Rehearsed& rehearsed) {
  const Card& gpu = card();
  const double cycles_a_second = gpu.clock_mhz * 1e6;
  const auto blocks = static_cast<double>(launch.blocks());
  const auto sampled = static_cast<double>(std::max<std::size_t>(rehearsed.blocks.size(), 1));
  const double scale = blocks / sampled;
  const DramTraffic dram = rehearsed.footprints.traffic(
      scale, blocks / launch.grid.x, rehearsed.multiprocessors, rehearsed.l1_bytes);
  const double from_l1 =
      std::min(dram.sectors_kept_in_l1 / std::max(rehearsed.missed_sectors * scale, 1.0), 1.0);

  // One block's share of everything, and the longest of them.
  // A warp waits for the slowest of its sectors, and DRAM answers more slowly when it is busy.
  const double from_dram =
      fitted::loaded_dram_latency * std::pow(dram.missed_share, fitted::miss_exponent);
  const double starting = gpu.l2_latency;
  Demand mean;
  double alone = 0;
  double longest = 0;
  for (const auto& [demand, both_ways] : rehearsed.blocks) {
    // Small tables are in L1 already, which takes off about what DRAM would add.
    const double spread = both_ways[1] - both_ways[0];
    const double own = starting + both_ways[0] +
                       spread * (from_dram - from_l1 * (gpu.l2_latency - gpu.l1_latency) /
                                                 (gpu.dram_latency - gpu.l2_latency));
    mean.add(demand, 1 / sampled);
    alone += own / sampled;
    longest =
        std::max(longest, overlapped({own, own_cycles(demand)}, fitted::latency_and_throughput));
  }
  const double reads = std::min(
      rehearsed.missed_sectors / sampled * sector_bytes / gpu.l2_read_gbs * gpu.clock_mhz / 1000,
      mean[Resource::l2]);
  mean[Resource::l2] -= from_l1 * reads;
  mean[Resource::link] *= 1 - from_l1;
  const double evicted_bytes = rehearsed.evicted_sectors * scale * sector_bytes;
  mean[Resource::dram] =
      (dram.seconds + evicted_bytes / gpu.dram_scattered_gbs / 1e9) * cycles_a_second / blocks;
  const double at_once = rehearsed.resident_blocks * gpu.multiprocessors;
  mean[Resource::atomics] = rehearsed.contention.seconds(scale, std::min(at_once / blocks, 1.0)) *
                            cycles_a_second / blocks;
  const double for_all = overlapped(
      {mean[Resource::l2], mean[Resource::dram], mean[Resource::atomics]}, fitted::within_memory);

  // Blocks run in waves of as many as the card holds; the last may be smaller.
  const auto wave = [&](double count) {
    const double each = std::ceil(count / gpu.multiprocessors);
    const double busy =
        overlapped({each * own_cycles(mean), count * for_all}, fitted::multiprocessor_and_memory);
    return count == 0 ? 0 : overlapped({alone, busy}, fitted::latency_and_throughput);
  };
  const double full_waves = std::floor(blocks / at_once);
  // Multiprocessors that drew long blocks finish after the others.
  double variance = 0;
  for (const Rehearsed::SampledBlock& block : rehearsed.blocks)
    variance += std::pow(own_cycles(block.demand) - own_cycles(mean), 2) / sampled;
  const double tail =
      fitted::tail_deviations * std::sqrt(variance * (rehearsed.resident_blocks - 1));
  const double running = full_waves * wave(at_once) + wave(blocks - full_waves * at_once) + tail;
  const double warps = std::ceil(static_cast<double>(launch.block_threads()) / warp_lanes);
  const double on_each = std::ceil(blocks / gpu.multiprocessors);
  const double handing_out = std::max(blocks * gpu.block_start_ns * gpu.clock_mhz / 1000,
                                      on_each * warps * gpu.warp_start_cycles);
  const double waiting = waiting_cycles(blocks, rehearsed.chain_of_waits);
  const double cycles = std::max(
      {overlapped({running, handing_out}, fitted::starting_and_running), longest, waiting});

  Estimate estimate;
  const double to_ms = 1000 / cycles_a_second;
  const double launching = gpu.launch_us * fitted::launch_with_arguments / 1000;
  estimate.milliseconds = launching + cycles * to_ms;
  estimate.dram_bytes = dram.read_bytes + dram.written_bytes + evicted_bytes;
  estimate.floating_operations = rehearsed.floating_operations * scale;
  const auto on_one = [&](double demand) { return on_each * demand * to_ms; };
  const auto on_all = [&](Resource resource) { return blocks * mean[resource] * to_ms; };
  // These three share one path, and the busiest gives it its name.
  const double most =
      std::max({mean[Resource::shared], mean[Resource::shared_atomics], mean[Resource::l1]});
  const auto in_l1 = [&](Resource resource) {
    return on_one(mean[resource] == most ? through_l1(mean) : mean[resource]);
  };
  estimate.limits = {
      {"dram", on_all(Resource::dram)},
      {"l2", std::max(on_all(Resource::l2), on_one(mean[Resource::link]))},
      {"l1", in_l1(Resource::l1)},
      {"shared", in_l1(Resource::shared)},
      {"atomics", std::max(on_all(Resource::atomics), in_l1(Resource::shared_atomics))},
      {"issue", on_one(std::max(mean[Resource::issue], mean[Resource::integer]))},
      {"fp64", on_one(mean[Resource::fp64])},
      {"special", on_one(mean[Resource::special])},
      {"tensor", on_one(mean[Resource::tensor])},
      {"latency",
       std::max(std::ceil(blocks / at_once) * alone, cycles == longest ? longest : 0) * to_ms},
      {"blocks", handing_out * to_ms},
      {"launch", launching}};
  if (waiting > 0) estimate.limits["waiting"] = waiting * to_ms;
  explain(estimate, launch, rehearsed);
  return estimate;
}

}  // namespace wb::sim
