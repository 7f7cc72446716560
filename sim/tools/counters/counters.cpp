#include "counters/counters.hpp"

#include <algorithm>
#include <bit>
#include <cstdio>
#include <fstream>
#include <mutex>
#include <unordered_map>

#include "counters/profile.hpp"
#include "execution/grid.hpp"
#include "execution/requests.hpp"
#include "execution/sample.hpp"
#include "wb_sim/seal.h"

namespace wb::sim {
namespace {

using CountsBySite = std::unordered_map<const Site*, Counts>;

// Those of one run of a grid.
struct GridCounts {
  std::mutex mutex;
  CountsBySite sites;
  std::uint64_t most_shared_loads = 0;
};

class BlockCounter final : public BlockListener {
 public:
  BlockCounter(Block& block, GridCounts& total) : block_(block), total_(total) {}

  bool started() override { return block_.in_step() || block_.grid().rehearsal() == nullptr; }

  void ended() override {
    for (const auto& [stretch, passes] : std::exchange(stretches_, {})) {
      for (const Operation& operation : operations_of(*stretch)) {
        if (operation.instructions == 0) continue;
        Counts& counts = sites_[operation.site];
        counts.warp_instructions += passes.warps * operation.instructions;
        counts.thread_instructions += passes.lanes * operation.instructions;
        if (is_tensor(operation.unit))
          counts.tensor_multiply_adds += passes.warps * operation.amount;
      }
    }
    if (sites_.empty()) return;
    const std::lock_guard lock(total_.mutex);
    total_.most_shared_loads = std::max(total_.most_shared_loads, std::ranges::max(shared_loads_));
    shared_loads_ = {};
    for (const auto& [site, counts] : sites_) total_.sites[site] += counts;
    sites_.clear();
  }

  void passed_barrier(const Site& site) override { count(site, &Counts::barriers); }
  void warps_met(const Site& site, unsigned /*came*/, unsigned /*waited*/) override {
    count(site, &Counts::barriers);
  }
  void lanes_met(const Site& site, unsigned /*warp*/, unsigned /*lanes*/, bool /*all_live*/,
                 bool exchanges) override {
    if (exchanges) count(site, &Counts::warp_shuffles);
  }
  void atomic_done(const Site& site, bool shared) override {
    count(site, shared ? &Counts::shared_atomics : &Counts::global_atomics);
  }

  void passed(const Passage& passage) override {
    Passes& passes = stretches_[&passage.stretch];
    ++passes.warps;
    passes.lanes += std::popcount(passage.lanes);
    for (const Operation& operation : operations_of(passage.stretch)) {
      if (operation.unit < Unit::load || operation.unit == Unit::atomic) continue;
      Counts& counts = sites_[operation.site];
      if (operation.unit == Unit::constant_load) {
        ++counts.constant_load_requests;
      } else if (operation.unit == Unit::local_load || operation.unit == Unit::local_store) {
        ++counts.local_requests;
      } else {
        const Request request{passage.addresses[operation.slot], passage.lanes,
                              operation.site->bytes,
                              operation.unit == Unit::store || operation.unit == Unit::async_store};
        count_global(counts, request.in_global());
        const Request shared = request.in_shared(block_.shared());
        count_shared(counts, shared);
        if (shared.lanes != 0 && !shared.write) ++shared_loads_[passage.warp];
        if (operation.unit == Unit::async_store)
          counts.async_copy_bytes += std::popcount(request.lanes) * request.bytes;
      }
    }
  }

 private:
  struct Passes {
    std::uint64_t warps = 0;
    std::uint64_t lanes = 0;
  };

  // The exact counts come from the launch itself.
  void count(const Site& site, std::uint64_t Counts::*what) {
    if (!block_.in_step()) ++(sites_[&site].*what);
  }

  static void count_global(Counts& counts, const Request& request) {
    if (request.lanes == 0) return;
    const unsigned lanes = std::popcount(request.lanes);
    counts.active_lanes += lanes;
    ++(request.write ? counts.global_store_requests : counts.global_load_requests);
    (request.write ? counts.global_store_sectors : counts.global_load_sectors) +=
        Lines(request).sector_count;
    (request.write ? counts.global_store_bytes : counts.global_load_bytes) += lanes * request.bytes;
  }

  static void count_shared(Counts& counts, const Request& request) {
    if (request.lanes == 0) return;
    const unsigned lanes = std::popcount(request.lanes);
    counts.active_lanes += lanes;
    ++(request.write ? counts.shared_store_requests : counts.shared_load_requests);
    (request.write ? counts.shared_store_bank_conflicts : counts.shared_load_bank_conflicts) +=
        request.passes().conflicts;
    (request.write ? counts.shared_store_bytes : counts.shared_load_bytes) += lanes * request.bytes;
  }

  Block& block_;
  GridCounts& total_;
  CountsBySite sites_;
  std::unordered_map<const Stretch*, Passes> stretches_;
  std::array<std::uint64_t, most_block_threads / warp_lanes> shared_loads_{};  // by warp
};

class Counters final : public Listener {
 public:
  void allocated(Buffer& buffer) override {
    if (!buffer.on_host()) device_bytes_ += buffer.bytes;
    profile_.peak_device_bytes = std::max(profile_.peak_device_bytes, device_bytes_);
  }
  void freeing(Buffer& buffer, const Turn* /*turn*/, Where /*where*/) override {
    if (!buffer.on_host()) device_bytes_ -= buffer.bytes;
  }

  void transferring(const Transfer& transfer) override {
    if (!transfer.from) return;
    profile_.streams_used.insert(transfer.turn.stream_name);
    const Buffer* to = transfer.to.buffer();
    const Buffer* from = transfer.from->buffer();
    if (to == nullptr || from == nullptr) {
      ++profile_.copies_pageable;
    } else if (!transfer.blocking && (to->on_host() || from->on_host())) {
      ++profile_.async_copies_pinned;
      if (!transfer.turn.after.covers(asked_for_)) ++profile_.concurrent_copies;
    }
    asked_for_.include(transfer.turn.work);
    const bool up = from == nullptr || from->on_host();
    const bool down = to == nullptr || to->on_host();
    if (up != down)
      (up ? profile_.uploaded_bytes : profile_.downloaded_bytes) +=
          transfer.to.width * transfer.to.height;
  }

  void choose_rehearsal(const KernelLaunch& launch, std::vector<std::uint64_t>& blocks) override {
    blocks = Sample(launch).blocks();
    counted_blocks_ = blocks.size();
  }

  void found_chain_of_waits(unsigned length) override { chain_of_waits_ = length; }

  std::unique_ptr<BlockListener> follow(Block& block) override {
    return std::make_unique<BlockCounter>(block, running_);
  }

  // A later run of either kind replaces one that failed or was undone.
  void grid_ended(Grid& grid) override {
    (grid.rehearsal() != nullptr ? sampled_ : exact_) = std::exchange(running_.sites, {});
  }

  void launched(const KernelLaunch& launch, const Turn& turn,
                std::optional<std::uint64_t> same_as) override {
    profile_.streams_used.insert(turn.stream_name);
    asked_for_.include(turn.work);
    ProfiledLaunch result{launch,
                          counted_blocks_,
                          {},
                          std::exchange(running_.most_shared_loads, 0),
                          std::exchange(chain_of_waits_, 0)};
    for (const ProfiledLaunch& earlier : profile_.launches) {
      if (!same_as) break;
      if (earlier.launch.number == *same_as) (result = earlier).launch = launch;
    }
    for (CountsBySite* sites : {&sampled_, &exact_}) {
      for (const auto& [site, counts] : std::exchange(*sites, {}))
        result.lines[site->line != 0 ? source_line(where_is(*site)) : SourceLine{}] += counts;
    }
    if (auto unplaced = result.lines.extract(SourceLine{}))
      result.lines[launch.line()] += unplaced.mapped();
    for (auto& [line, counts] : result.lines) {
      if (!same_as)
        counts.scale_samples(static_cast<double>(launch.blocks()) /
                             static_cast<double>(counted_blocks_));
    }
    profile_.launches.push_back(std::move(result));
  }

  bool exiting(int /*status*/) override {
    std::fputs(profile_table(profile_).c_str(), stderr);
    const std::string text = profile_json(profile_) + '\n';
    // By this a checker tells our profile from one that the program has written.
    if (const std::string& key = settings().seal_key; !key.empty())
      std::ofstream(settings().seal_file) << seal_of(text, key);
    if (std::ofstream(settings().profile) << text << std::flush) return true;
    std::perror(("simulator: cannot write " + settings().profile).c_str());
    return false;
  }

 private:
  Profile profile_;
  std::uint64_t device_bytes_ = 0;
  Clock asked_for_;
  GridCounts running_;
  CountsBySite sampled_;
  CountsBySite exact_;
  std::uint64_t counted_blocks_ = 0;
  unsigned chain_of_waits_ = 0;
};

}  // namespace

Listener* make_counters() {
  return new Counters;
}

}  // namespace wb::sim
