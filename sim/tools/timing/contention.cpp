#include "timing/contention.hpp"

#include <algorithm>
#include <cmath>

#include "card.hpp"
#include "execution/lanes.hpp"
#include "timing/fitted.hpp"

namespace wb::sim {
namespace {

constexpr unsigned region_bytes = 1024;
constexpr unsigned most_turns = 1024;

// Operations a nanosecond, spread evenly over that many regions.
double rate_over(double regions) {
  const auto between = [](double low, double high, double part) {
    return low * std::pow(high / low, std::clamp(part, 0.0, 1.0));
  };
  const double doublings = std::log2(regions);
  // Of a warp's 32 random updates of one region, about a quarter share a sector's operation.
  const double in_one = 0.75 * card().global_atomics_1kb_per_ns;
  return doublings < 4 ? between(in_one, card().global_atomics_16kb_per_ns, doublings / 4)
                       : between(card().global_atomics_16kb_per_ns, card().global_atomics_per_ns,
                                 (doublings - 4) / 3);
}

}  // namespace

void Contention::Target::add(double more, std::uint64_t cluster) {
  load += more;
  if (std::exchange(last_cluster, cluster) != cluster) ++clusters;
}

unsigned Contention::add(const Request& request, bool combined, bool floating,
                         std::uint64_t cluster, std::uint32_t turn) {
  turn %= most_turns;
  std::array<std::uintptr_t, warp_lanes> sorted{};
  unsigned count = 0;
  for_each_lane(combined ? request.lanes & -request.lanes : request.lanes,
                [&](unsigned lane) { sorted[count++] = request.addresses[lane]; });
  std::sort(sorted.begin(), sorted.begin() + count);
  // One operation updates different words of a sector together.
  unsigned operations = 0;
  for (unsigned index = 0, depth = 0, deepest = 0; index < count; ++index) {
    const std::uintptr_t address = sorted[index];
    const std::uintptr_t before = index == 0 ? 0 : sorted[index - 1];
    depth = address == before ? depth + 1 : 1;
    if (address / sector_bytes != before / sector_bytes) deepest = 0;
    addresses_[address].add(
        floating ? card().global_float_atomic_same_ns : card().global_atomic_same_ns, cluster);
    if (depth <= deepest) continue;
    deepest = depth;
    ++operations;
    lines_[address / line_bytes].add(1, cluster);
    regions_[address / region_bytes].add(1, cluster);
    regions_by_turn_[address / region_bytes * most_turns + turn].add(1, cluster);
  }
  operations_by_turn_.resize(most_turns);
  operations_by_turn_[turn] += operations;
  operations_ += operations;
  updates_ += count;
  return operations;
}

double Contention::seconds(double scale, double resident) const {
  if (operations_ == 0) return 0;
  // By chance, a few of very many addresses are hit several times in the sample.
  const auto hottest = [&](const LineTable<Target>& targets) {
    double most = 0;
    targets.for_each([&](std::uintptr_t, const Target& target) {
      most = std::max(most, target.clusters > 7 ? target.load * scale : target.load);
    });
    return most;
  };
  // Over how many evenly used regions two operations would meet as often.
  const double total = operations_ * scale;
  const auto spread = [&](const LineTable<Target>& targets, double pairs) {
    double meetings = 0;
    targets.for_each([&](std::uintptr_t, const Target& target) {
      meetings += target.scaled(scale) * (target.load - 1) * scale;
    });
    return std::max(meetings == 0 ? total : pairs / meetings, 1.0);
  };
  double pairs_in_a_turn = 0;
  for (const double operations : operations_by_turn_)
    pairs_in_a_turn += std::pow(operations * scale, 2);
  const double overall = spread(regions_, total * total);
  // Warps begin in step, and drift apart as they queue.
  const double regions =
      std::sqrt(overall * std::min(overall, spread(regions_by_turn_, pairs_in_a_turn)));
  const double in_a_line =
      hottest(lines_) * card().global_atomic_line_ns * sector_bytes / line_bytes;
  double queueing = std::max({hottest(addresses_), in_a_line, total / rate_over(regions)});
  if (swaps_.count() > 0) {
    // Threads that swap many words begin in step too. In the last wave, nobody replaces a winner.
    const double rivals =
        swaps_.rivals() * std::sqrt(swaps_.per_thread()) * scale * resident / card().share;
    queueing *= 1 + rivals * (1 - resident / 2) * swaps_.count() / updates_;
  }
  const double trip = fitted::handover_latencies * card().l2_latency / card().clock_mhz * 1000;
  // On a shrunk card, the multiprocessors that are missing would queue here too.
  return 1e-9 * std::max(queueing, swaps_.most_on_a_word(scale) * trip) / card().share;
}

}  // namespace wb::sim
