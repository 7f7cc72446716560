#include "timing/block_timer.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "card.hpp"
#include "execution/grid.hpp"
#include "timing/fitted.hpp"

namespace wb::sim {
namespace {

constexpr double schedulers = 4;

Cycles both(double cycles) {
  return Cycles{} + static_cast<float>(cycles);
}

Cycles later(Cycles a, Cycles b) {
  return a > b ? a : b;
}

// The pipe that a unit's instructions go through.
struct Pipe {
  Resource resource = Resource::issue;
  double cycles = 0;  // of the multiprocessor's, for one instruction or one multiply-add
  double latency = 0;
};

struct Pipes : std::array<Pipe, static_cast<std::size_t>(Unit::local_store) + 1> {
  Pipes() {
    const Card& gpu = card();
    const auto set = [&](Unit unit, Resource resource, double cycles, double latency) {
      (*this)[static_cast<std::size_t>(unit)] = {resource, cycles, latency};
    };
    set(Unit::fp32, Resource::issue, warp_lanes / gpu.fp32_rate, gpu.arithmetic_latency);
    set(Unit::half2, Resource::issue, warp_lanes / gpu.half2_rate, gpu.arithmetic_latency + 2);
    set(Unit::multiply, Resource::issue, 0, gpu.arithmetic_latency);
    set(Unit::integer, Resource::integer, warp_lanes / gpu.integer_rate,
        gpu.arithmetic_latency + 1);
    set(Unit::fp64, Resource::fp64, warp_lanes / gpu.fp64_rate, gpu.fp64_latency);
    set(Unit::special, Resource::special, warp_lanes / gpu.special_rate, gpu.special_latency);
    set(Unit::conversion, Resource::special, warp_lanes / gpu.conversion_rate, gpu.special_latency);
    set(Unit::shuffle, Resource::shared, warp_lanes / gpu.shuffle_rate, gpu.shuffle_latency);
    set(Unit::texture, Resource::l1, warp_lanes / 4.0, gpu.l2_latency / 2);
    set(Unit::barrier, Resource::shared, 1, 0);
    set(Unit::branch, Resource::issue, 0, gpu.branch_latency);
    set(Unit::fence, Resource::issue, 0, 2 * gpu.l2_latency);
    // Without tensor cores of that kind, the multiply-adds are ordinary ones.
    const auto tensor = [&](Unit unit, double rate, double otherwise) {
      set(unit, Resource::tensor, 1 / (rate > 0 ? rate : otherwise), gpu.tensor_latency);
    };
    tensor(Unit::tensor_f16, gpu.tensor_f16_rate, gpu.fp32_rate);
    tensor(Unit::tensor_tf32, gpu.tensor_tf32_rate, gpu.fp32_rate);
    tensor(Unit::tensor_f64, gpu.tensor_f64_rate, gpu.fp64_rate);
    tensor(Unit::tensor_int8, gpu.tensor_int8_rate, gpu.integer_multiply_rate);
  }
};

const Pipe& pipe_of(const Operation& operation) {
  static const Pipes pipes;
  return pipes[static_cast<std::size_t>(operation.unit)];
}

double pipe_cycles(const Operation& operation) {
  return pipe_of(operation).cycles *
         (is_tensor(operation.unit) ? operation.amount : operation.instructions);
}

// The cycles for which all multiprocessors together wait for L2 to move one line's sectors.
double l2_cycles(double sectors, bool write) {
  const Card& gpu = card();
  const double nanoseconds =
      write ? std::max(sectors / gpu.l2_write_gbs, 1 / gpu.l2_scattered_write_gbs)
            : std::max(sectors / gpu.l2_read_gbs, 1 / gpu.l2_scattered_gbs);
  return nanoseconds * sector_bytes * gpu.clock_mhz / 1000;
}

// The most lanes that use one bank, and the most that use one address.
std::pair<unsigned, unsigned> crowding(const Request& request) {
  std::array<std::uint8_t, banks> in_bank{};
  unsigned bank = 0;
  unsigned address = 0;
  for_each_lane(request.lanes, [&](unsigned lane) {
    const unsigned here = ++in_bank[request.addresses[lane] / bank_bytes % banks];
    bank = std::max(bank, here);
    if (here <= address) return;
    unsigned same = 0;
    for_each_lane(request.lanes & ~0U >> (warp_lanes - 1 - lane), [&](unsigned other) {
      same += static_cast<unsigned>(request.addresses[other] == request.addresses[lane]);
    });
    address = std::max(address, same);
  });
  return {bank, address};
}

unsigned distinct_addresses(const Request& request) {
  std::array<std::uintptr_t, warp_lanes> seen;
  unsigned count = 0;
  for_each_lane(request.lanes, [&](unsigned lane) {
    if (std::find(seen.begin(), seen.begin() + count, request.addresses[lane]) ==
        seen.begin() + count)
      seen[count++] = request.addresses[lane];
  });
  return count;
}

}  // namespace

Rehearsed::Rehearsed(const KernelLaunch& launch) : sample(launch) {
  const auto total = static_cast<double>(launch.blocks());
  multiprocessors = std::min<double>(card().multiprocessors, total);
  resident_blocks = std::min<double>(launch.occupancy().blocks, std::ceil(total / multiprocessors));
  const double shared =
      resident_blocks * static_cast<double>(launch.kernel->static_shared_bytes +
                                            launch.shared_bytes + card().reserved_shared_bytes);
  l1_bytes = std::max(card().l1_bytes - shared, card().l1_bytes / 10.0);
}

bool BlockTimer::started() {
  if (!block_.in_step() || !rehearsed_) return false;
  has_swapped_.reset();
  warps_.resize((block_.grid().launch().block_threads() + warp_lanes - 1) / warp_lanes);
  for (WarpClock& warp : warps_) {
    warp.now = warp.copies_ready = Cycles{};
    warp.ready.clear();
    warp.copy_groups.clear();
    warp.requests = warp.atomics = 0;
  }
  lines_used_ = lines_asked_ = requests_ = 0;
  return true;
}

void BlockTimer::ended() {
  Rehearsed::SampledBlock block{};
  for (const auto& [stretch, use] : std::exchange(stretches_, {})) {
    for (const Operation& operation : operations_of(*stretch)) {
      if (operation.unit == Unit::none) continue;
      Demand demand;
      if (operation.unit >= Unit::load) demand = use.accesses[operation.slot];
      const Pipe& pipe = pipe_of(operation);
      demand[pipe.resource] += use.passes * pipe_cycles(operation);
      demand[Resource::issue] =
          std::max(demand[Resource::issue], use.passes * operation.instructions / schedulers);
      demand[Resource::latency] += use.passes * pipe.latency * operation.depth;
      block.demand.add(demand);
      rehearsed_->sites[operation.site].add(demand);
      // A multiplication that is fused into an addition has no instruction of its own.
      if (operation.unit == Unit::fp32 || operation.unit == Unit::fp64 ||
          operation.unit == Unit::half2)
        rehearsed_->floating_operations +=
            use.lanes * operation.instructions * (1 + operation.amount);
      if (is_tensor(operation.unit))
        rehearsed_->floating_operations += 2 * use.passes * operation.amount;
    }
  }
  for (const auto& [site, at_site] : std::exchange(shared_swaps_, {})) {
    if (at_site.swaps.rivals() == 0) continue;
    // A warp goes round until the unluckiest of its lanes has won.
    const double retries = std::log(warp_lanes) / std::log1p(1 / at_site.swaps.rivals());
    Demand demand;
    demand[Resource::shared_atomics] =
        at_site.swaps.count() / warp_lanes * retries * fitted::shared_retry_cycles;
    block.demand.add(demand);
    rehearsed_->sites[site].add(demand);
  }
  for (const WarpClock& warp : warps_) block.alone = later(block.alone, warp.now);
  rehearsed_->blocks.push_back(block);
  rehearsed_->footprints.add_block(lines_, rehearsed_->sample.cluster_of(block_.id()),
                                   block_.id() / block_.grid().launch().grid.x);
  lines_.clear();
}

void BlockTimer::passed_barrier(const Site& site) {
  warps_met(site, ~0U >> (warp_lanes - warps_.size()), ~0U >> (warp_lanes - warps_.size()));
}

void BlockTimer::warps_met(const Site& /*site*/, unsigned came, unsigned waited) {
  Cycles last{};
  std::uint32_t requests = 0;
  for_each_lane(came, [&](unsigned warp) {
    last = later(last, warps_[warp].now);
    requests = std::max(requests, warps_[warp].requests);
  });
  for_each_lane(waited, [&](unsigned warp) {
    warps_[warp].now = last + both(card().barrier_latency);
    warps_[warp].requests = requests;
  });
}

void BlockTimer::swapped(const Site& site, std::uintptr_t address) {
  const Thread& thread = block_.thread();
  if (block_.shared().contains(address)) {
    SharedSwaps& at_site = shared_swaps_[&site];
    at_site.swaps.add(address, thread.warp(), !at_site.threads[thread.id]);
    at_site.threads[thread.id] = true;
    return;
  }
  rehearsed_->contention.swaps().add(address, rehearsed_->sample.cluster_of(block_.id()),
                                     !has_swapped_[thread.id]);
  has_swapped_[thread.id] = true;
}

// Within a stretch the compiler orders instructions as their inputs allow; it moves none across a
// branch.
void BlockTimer::passed(const Passage& passage) {
  const Stretch& stretch = passage.stretch;
  WarpClock& warp = warps_[passage.warp];
  if (warp.ready.size() < stretch.value_count) warp.ready.resize(stretch.value_count);
  StretchUse& use = stretches_[&stretch];
  use.passes += 1;
  use.lanes += std::popcount(passage.lanes);

  Cycles begin = warp.now;
  Cycles last_start = begin;
  double issuing = 0;
  for (const Operation& operation : operations_of(stretch)) {
    Cycles start = operation.unit == Unit::none ? Cycles{} : begin;
    for (unsigned index = 0; index < operation.source_count; ++index)
      start = later(start, warp.ready[stretch.sources[operation.first_source + index]]);
    if (operation.unit == Unit::none) {
      warp.ready[operation.result] = start;
      continue;
    }
    Cycles latency = both(pipe_of(operation).latency * operation.depth);
    issuing += std::max<double>(operation.instructions, schedulers * pipe_cycles(operation));
    if (operation.unit >= Unit::load) {
      if (use.accesses.size() <= operation.slot) use.accesses.resize(operation.slot + 1);
      Demand& demand = use.accesses[operation.slot];
      const double before = demand[Resource::shared] + demand[Resource::l1];
      latency = access(operation, passage, demand);
      issuing += demand[Resource::shared] + demand[Resource::l1] - before;
      demand[Resource::latency] += latency[1];
    }
    if (operation.unit == Unit::async_load) {
      warp.copies_ready = later(warp.copies_ready, start + latency);
    } else if (operation.unit == Unit::async_commit) {
      warp.copy_groups.push_back(warp.copies_ready);
    } else if (operation.unit == Unit::async_wait && warp.copy_groups.size() > operation.amount) {
      begin = start =
          later(start, warp.copy_groups[warp.copy_groups.size() - 1 - operation.amount]);
    } else if (operation.unit == Unit::fence) {
      begin = start = later(start, last_start) + latency;
    } else if (operation.unit == Unit::branch) {
      // Short branches are mostly predicated; those of loops and of hard cases are not.
      start += both(operation.amount != 0 ? fitted::loop_branch_share * card().loop_turn_latency
                                          : fitted::short_branch_turns * card().branch_latency);
      begin = later(begin, start);
    }
    last_start = later(last_start, start);
    warp.ready[operation.result] = start + latency;
  }
  warp.now = later(last_start, warp.now + both(issuing));
}

Cycles BlockTimer::access(const Operation& operation, const Passage& passage, Demand& demand) {
  const Unit unit = operation.unit;
  const Request request{
      passage.addresses[operation.slot], passage.lanes, operation.site->bytes,
      unit == Unit::store || unit == Unit::async_store || unit == Unit::local_store};
  if (unit == Unit::local_load || unit == Unit::local_store) return access_local(request, demand);
  if (unit == Unit::constant_load) {
    // One address at a time; one that the whole warp shares is an operand.
    const unsigned addresses = distinct_addresses(request);
    if (addresses > 1) demand[Resource::l1] += fitted::constant_address_cycles * addresses;
    return both(card().shared_latency + 4 * addresses);
  }
  if (unit == Unit::atomic) return update(operation, request, warps_[passage.warp], demand);

  Cycles latency{};
  const Request shared = request.in_shared(block_.shared());
  if (shared.lanes != 0) {
    const auto [needed, conflicts] = shared.passes();
    demand[Resource::shared] += needed + conflicts;
    if (!request.write) latency = both(card().shared_latency + 2 * (needed + conflicts - 1));
  }
  if (shared.lanes == request.lanes) return latency;
  const Request global = request.in_global();
  return global.lanes == 0
             ? latency
             : later(latency, access_global(operation, global, warps_[passage.warp], demand));
}

// A line stays in L1 until the resident warps have brought in as many others as it holds. They all
// run the same code, so one warp's requests are a clock for all.
Cycles BlockTimer::access_global(const Operation& operation, const Request& request,
                                 WarpClock& warp, Demand& demand) {
  const Card& gpu = card();
  const Lines lines(request);
  const auto [needed, conflicts] = request.passes();
  const double passes = std::max<double>(needed + conflicts, lines.count / gpu.l1_lines_per_cycle);
  demand[Resource::l1] += passes;
  const double lines_a_warp = rehearsed_->l1_bytes / line_bytes / rehearsed_->resident_blocks /
                              static_cast<double>(warps_.size());
  const double lines_a_warp_in_l2 =
      lines_a_warp * gpu.l2_bytes / rehearsed_->l1_bytes / rehearsed_->multiprocessors;
  const bool cached = !request.write && !operation.site->has(Site::is_volatile);
  ++warp.requests;
  requests_ += 1;
  lines_asked_ += lines.count;

  double missed = 0;
  double worst = 0;
  for (unsigned index = 0; index < lines.count; ++index) {
    LineUse& line = lines_[lines.numbers[index]];
    const unsigned wanted = lines.sectors[index];
    const unsigned held = cached ? line.read | line.written : 0;
    if ((line.read | line.written) == 0) lines_used_ += 1;
    const double apart = std::abs(static_cast<double>(warp.requests) - line.last_request);
    const double since =
        std::max({static_cast<double>(lines.count), std::min(apart, 3.0) * lines_asked_ / requests_,
                  apart * lines_used_ / requests_});
    const double kept = std::min(1.0, lines_a_warp / since);
    const unsigned fresh = count_sectors(wanted & ~held);
    const double sectors = fresh + (1 - kept) * count_sectors(wanted & held);
    const double chance = fresh != 0 ? 1 : 1 - kept;
    if (chance > 0) demand[Resource::l2] += chance * l2_cycles(sectors / chance, request.write);
    demand[Resource::dram] += count_sectors(wanted & ~(request.write ? line.written : line.read));
    missed += sectors;
    // Likewise in L2, which all multiprocessors share.
    if (apart <= 3 && since > lines_a_warp_in_l2)
      rehearsed_->evicted_sectors +=
          (1 - lines_a_warp_in_l2 / since) * count_sectors(wanted & (line.read | line.written));
    // Warps that want a line at the same time all wait for it.
    worst = std::max(worst, apart < 1 ? std::max(chance, fitted::wait_for_shared_line) : chance);
    (request.write ? line.written : line.read) |= wanted;
    if (request.write) {
      line.written_bytes =
          std::min<unsigned>(line_bytes, line.written_bytes + std::popcount(request.lanes) *
                                                                  request.bytes / lines.count);
    }
    line.last_request = warp.requests;
  }
  demand[Resource::link] += missed * sector_bytes / gpu.multiprocessor_l2_bytes_per_cycle *
                            (request.write ? fitted::link_write_factor : fitted::link_read_factor);
  if (request.write) return Cycles{};
  rehearsed_->missed_sectors += missed;
  demand[Resource::l1] += missed * sector_bytes / line_bytes;
  const double hit = gpu.l1_latency + 2 * (passes - 1);
  return Cycles{static_cast<float>(hit + worst * (gpu.l2_latency - gpu.l1_latency)),
                static_cast<float>(hit + worst * (gpu.dram_latency - gpu.l1_latency))};
}

// Lanes that use the same element of their arrays use neighbouring words.
Cycles BlockTimer::access_local(const Request& request, Demand& demand) const {
  const Card& gpu = card();
  const KernelLaunch& launch = block_.grid().launch();
  const double words = std::max(request.bytes / bank_bytes, 1U);
  const unsigned elements = distinct_addresses(request);
  const double in_use = rehearsed_->resident_blocks * static_cast<double>(launch.block_threads()) *
                        launch.kernel->local_bytes;
  const double chance =
      request.write ? 1 : 1 - std::min(1.0, rehearsed_->l1_bytes / std::max(in_use, 1.0));
  const double sectors =
      std::min(4.0, static_cast<double>(std::popcount(request.lanes)) / elements);
  demand[Resource::l1] +=
      words * std::max(1.0, elements / gpu.l1_lines_per_cycle * fitted::local_element_lines);
  demand[Resource::l2] += chance * words * elements * l2_cycles(sectors, request.write);
  return both(request.write ? 0 : gpu.l1_latency + chance * gpu.l2_latency);
}

Cycles BlockTimer::update(const Operation& operation, const Request& request, WarpClock& warp,
                          Demand& demand) {
  const Card& gpu = card();
  const bool floating = operation.floating != 0;
  const bool combined = operation.amount == once_a_warp && !floating;
  const bool waits = !operation.site->has(Site::result_unused);
  if (const Request shared = request.in_shared(block_.shared()); shared.lanes != 0) {
    // Shared memory can add the number of lanes that name an address, in one go.
    const bool counts = operation.amount == counts_lanes && !floating;
    const auto [in_bank, on_address] = combined ? std::pair{1U, 1U}
                                       : counts ? std::pair{1U + shared.passes().conflicts, 1U}
                                                : crowding(shared);
    // A float is added in a loop that tries again whenever another lane was quicker.
    const double cycles =
        floating ? gpu.shared_float_atomic_cycles *
                       std::max<double>(in_bank, 1 + fitted::retries_a_rival * (on_address - 1))
                 : gpu.shared_atomic_cycles + gpu.shared_atomic_same_cycles * (in_bank - 1);
    demand[Resource::shared_atomics] += cycles;
    if (floating) warp.now += both(gpu.shared_float_atomic_same_cycles * on_address);
    return both(waits ? 2 * gpu.shared_latency + cycles : 0);
  }
  const Request global = request.in_global();
  const unsigned operations = rehearsed_->contention.add(
      global, combined, floating, rehearsed_->sample.cluster_of(block_.id()), warp.atomics++);
  demand[Resource::atomics] += operations;
  demand[Resource::l1] += operations / 4.0;
  const Lines lines(global);
  for (unsigned index = 0; index < lines.count; ++index) {
    LineUse& line = lines_[lines.numbers[index]];
    line.read |= lines.sectors[index];
    line.written |= lines.sectors[index];
    line.written_bytes = line_bytes;
  }
  return both(waits ? gpu.l2_latency + 2 * operations : 0);
}

}  // namespace wb::sim
