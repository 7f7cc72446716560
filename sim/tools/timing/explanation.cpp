#include "timing/explanation.hpp"

#include <algorithm>
#include <filesystem>
#include <iomanip>

#include "card.hpp"

namespace wb::sim {
namespace {

struct Limit {
  const char* words;
  std::vector<Resource> resources;
};

const Limit& limit_named(const std::string& name) {
  static const auto* const limits = new std::map<std::string, Limit>{
      {"dram", {"moving data to and from DRAM", {Resource::dram}}},
      {"l2", {"traffic between the multiprocessors and the L2 cache", {Resource::l2}}},
      {"l1", {"requests to the L1 cache", {Resource::l1}}},
      {"shared", {"passes through shared memory's banks", {Resource::shared}}},
      {"atomics",
       {"atomics that wait for each other", {Resource::atomics, Resource::shared_atomics}}},
      {"issue", {"issuing instructions", {Resource::issue}}},
      {"fp64", {"arithmetic in double precision", {Resource::fp64}}},
      {"special", {"divisions, roots, transcendentals and conversions", {Resource::special}}},
      {"tensor", {"the tensor cores", {Resource::tensor}}},
      {"latency",
       {"waiting for results, with too few warps to fill the time", {Resource::latency}}},
      {"waiting", {"blocks that each wait for the one before", {}}},
      {"blocks", {"starting so many blocks", {}}},
      {"launch", {"the launch itself", {}}}};
  return limits->at(name);
}

std::string percent(double part) {
  return text(std::fixed, std::setprecision(0), 100 * std::min(part, 1.0), '%');
}

template <class Key>
std::vector<std::pair<Key, double>> largest_first(const std::map<Key, double>& values) {
  std::vector<std::pair<Key, double>> sorted(values.begin(), values.end());
  std::ranges::stable_sort(sorted, std::greater(), &std::pair<Key, double>::second);
  return sorted;
}

std::string occupancy_in_words(const KernelLaunch& launch, const Rehearsed& rehearsed) {
  const std::uint64_t warps = (launch.block_threads() + warp_lanes - 1) / warp_lanes;
  const std::string resident =
      text(static_cast<std::uint64_t>(rehearsed.resident_blocks) * warps, " of a multiprocessor's ",
           card().multiprocessor_threads / warp_lanes, " warps are resident");
  if (rehearsed.resident_blocks == launch.occupancy().blocks)
    return text(resident, ", limited by ", launch.occupancy().limited_by);
  return text(resident, ", since the grid has only ", counted(launch.blocks(), "block"), " for ",
              card().multiprocessors, " multiprocessors");
}

}  // namespace

void explain(Estimate& estimate, const KernelLaunch& launch, const Rehearsed& rehearsed) {
  const auto limits = largest_first(estimate.limits);
  estimate.limited_by = limits[0].first;
  const Limit& limit = limit_named(estimate.limited_by);

  double total = 0;
  for (const auto& [site, demand] : rehearsed.sites) {
    for (const Resource resource :
         limit.resources.empty() ? std::vector{Resource::issue} : limit.resources) {
      if (demand[resource] == 0 || site->line == 0) continue;
      estimate.shares[source_line(where_is(*site))] += demand[resource];
      total += demand[resource];
    }
  }
  for (auto& [line, share] : estimate.shares) share /= total;

  std::string& words = estimate.explanation;
  words = text("Limited by ", limit.words);
  if (estimate.limited_by == "dram")
    words += text(" (", std::setprecision(3), estimate.dram_bytes / 1e6, " MB)");
  if (estimate.limited_by == "latency")
    words += text(" (", occupancy_in_words(launch, rehearsed), ')');
  words += text(", which alone would take ", percent(limits[0].second / estimate.milliseconds),
                " of the time; next comes ", limits[1].first, ", with ",
                percent(limits[1].second / estimate.milliseconds));
  constexpr double least_named = 0.1;
  unsigned named = 0;
  for (const auto& [line, share] : largest_first(estimate.shares)) {
    if (limit.resources.empty() || named == 3 || (named > 0 && share < least_named)) break;
    words += text(named++ == 0 ? "; it comes most from " : ", ",
                  std::filesystem::path(line.file).filename().string(), ':', line.line, " (",
                  percent(share), ')');
  }
  words += '.';
}

}  // namespace wb::sim
