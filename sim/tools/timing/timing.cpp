#include "timing/timing.hpp"

#include <cstdio>
#include <ctime>

#include "api/device.hpp"
#include "card.hpp"
#include "execution/grid.hpp"
#include "timing/model.hpp"
#include "timing/timeline.hpp"

namespace wb::sim {
namespace {

double processor_milliseconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return 1e3 * static_cast<double>(now.tv_sec) + 1e-6 * static_cast<double>(now.tv_nsec);
}

double bytes_in(const Rows& rows) {
  return static_cast<double>(rows.width * rows.height);
}

double multiply_adds_a_cycle(Unit unit) {
  const Card& gpu = card();
  switch (unit) {
    case Unit::tensor_f16:
      return std::max(gpu.tensor_f16_rate, gpu.fp32_rate);
    case Unit::tensor_tf32:
      return std::max(gpu.tensor_tf32_rate, gpu.fp32_rate);
    case Unit::tensor_int8:
      return std::max(gpu.tensor_int8_rate, gpu.fp32_rate);
    case Unit::fp64:
    case Unit::tensor_f64:
      return std::max(gpu.tensor_f64_rate, gpu.fp64_rate);
    default:
      return gpu.fp32_rate;
  }
}

class Timing final : public Listener {
 public:
  void transferred(const Transfer& transfer) override {
    const auto on_host = [](const Rows& rows) {
      return rows.buffer() == nullptr || rows.buffer()->on_host();
    };
    const bool up = transfer.from && on_host(*transfer.from);
    const bool down = on_host(transfer.to);
    const bool pageable =
        transfer.to.buffer() == nullptr || (transfer.from && transfer.from->buffer() == nullptr);
    const double gbs = pageable        ? card().pageable_gbs
                       : up || down    ? card().pinned_gbs
                       : transfer.from ? card().dram_copy_gbs / 2
                                       : card().dram_write_gbs;
    const double moving = bytes_in(transfer.to) / gbs / 1e6;
    const double starting = (up || down ? card().copy_latency_us : card().launch_us) / 1000;
    timeline_.add({transfer.from ? "copy" : "fill",
                   down ? Engine::to_host
                   : up ? Engine::to_device
                        : Engine::kernels,
                   starting + moving, moving, pageable, transfer.where},
                  transfer.turn);
  }

  // A vendor's library is taken to come near whichever peak limits it.
  void calling_library(const LibraryCall& call, const Turn& turn) override {
    constexpr double efficiency = 0.8;
    double bytes = 0;
    for (const auto* operands : {&call.inputs, &call.outputs}) {
      for (const Rows& rows : *operands) bytes += bytes_in(rows);
    }
    const double busy = std::max(bytes / card().dram_copy_gbs / 1e6,
                                 call.multiply_adds / multiply_adds_a_cycle(call.unit) /
                                     card().multiprocessors / card().clock_mhz / 1e3) /
                        efficiency;
    timeline_.add(
        {call.name, Engine::kernels, 2 * card().launch_us / 1000 + busy, busy, false, call.where},
        turn);
  }

  void choose_rehearsal(const KernelLaunch& launch, std::vector<std::uint64_t>& blocks) override {
    if (is_wanted()) blocks = Sample(launch).blocks();
  }

  void grid_started(Grid& grid) override {
    if (grid.rehearsal() != nullptr && is_wanted()) rehearsed_.emplace(grid.launch());
  }

  void found_chain_of_waits(unsigned length) override {
    if (rehearsed_) rehearsed_->chain_of_waits = length;
  }

  std::unique_ptr<BlockListener> follow(Block& block) override {
    return std::make_unique<BlockTimer>(block, rehearsed_);
  }

  void launched(const KernelLaunch& launch, const Turn& turn,
                std::optional<std::uint64_t> same_as) override {
    constexpr std::size_t most_for_repeats = 256;
    untimed_launch_ = {turn.work, launch.site};
    std::map<std::uint64_t, Estimate>& known = estimates().by_launch;
    Estimate estimate;
    if (same_as && known.contains(*same_as)) {
      estimate = known.at(*same_as);
    } else if (rehearsed_) {
      estimate = estimate_of(launch, *rehearsed_);
      rehearsed_.reset();
    } else {
      // Events round a launch must still differ, since programs divide by their time.
      const double least = card().launch_us / 1000;
      if (has_events_)
        timeline_.add({launch.kernel->name, Engine::kernels, least, least, false, launch.site},
                      turn);
      return;
    }
    // Another kernel can use what this one leaves idle.
    double busiest = 0;
    for (const auto& [name, milliseconds] : estimate.limits) {
      if (name != "latency" && name != "launch") busiest = std::max(busiest, milliseconds);
    }
    const auto blocks = static_cast<double>(launch.blocks());
    const double room = blocks / card().multiprocessors / launch.occupancy().blocks;
    const double exclusive = std::max(estimate.milliseconds * std::min(room, 1.0),
                                      busiest * std::min(blocks / card().multiprocessors, 1.0));
    timeline_.add({launch.kernel->name, Engine::kernels, estimate.milliseconds, exclusive, false,
                   launch.site},
                  turn);
    if (same_as && !is_shown()) return;
    known[launch.number] = std::move(estimate);
    if (!is_shown() && known.size() > most_for_repeats) known.erase(known.begin());
  }

  bool accepts_repeat(std::uint64_t of) override {
    return !is_wanted() || estimates().by_launch.contains(of);
  }

  // Programs also time their own loops with events. Short gaps would only add noise.
  void needs_memory() override { catch_up_with_host(); }
  void returning_to_program() override {
    if (has_events_) left_at() = processor_milliseconds();
  }

  void host_waited(const Clock& host) override {
    catch_up_with_host();
    timeline_.host_waited(host);
  }

  std::optional<double> time_after(const Clock& clock) override {
    catch_up_with_host();
    has_events_ = true;
    return timeline_.time_after(clock);
  }

  void telling_time() override {
    if (std::exchange(has_told_time_, true)) return;
    std::fputs(
        settings().estimates
            ? text("simulator: the times of CUDA events are estimates for ",
                   card().share < 1 ? "a part of the " : "the ", card().name,
                   card().measured ? "" : " (not validated)", ", not measurements\n")
                  .c_str()
            : "simulator: with WB_SIM_ESTIMATE=0 the times of CUDA events leave kernels out\n",
        stderr);
  }

  void reading_clock(Where where) {
    const auto launch = std::exchange(untimed_launch_, std::nullopt);
    if (!std::exchange(has_read_clock_, true) || !launch || device().host.covers(launch->first))
      return;
    publish(
        {calling_line(where),
         "clock read too early",
         text("the kernel launched at ", source_line(launch->second), " may still be running"),
         {},
         "A launch returns at once, so this does not time it: call cudaDeviceSynchronize() first, "
         "or use events.",
         Severity::warning});
  }

 private:
  static bool is_shown() { return !settings().profile.empty() || !settings().picture.empty(); }
  bool is_wanted() const { return settings().estimates && (has_events_ || is_shown()); }

  static double& left_at() {
    thread_local double milliseconds = 0;
    return milliseconds;
  }
  void catch_up_with_host() {
    constexpr double least_counted_ms = 2;
    // A profile's timeline is of the streams alone, so that it is the same on every machine.
    if (left_at() == 0 || is_shown()) return;
    const double gap = processor_milliseconds() - std::exchange(left_at(), 0);
    if (gap > least_counted_ms) timeline_.host_worked(gap);
  }

  StreamTimeline timeline_;
  std::optional<Rehearsed> rehearsed_;
  std::optional<std::pair<Work, Where>> untimed_launch_;
  bool has_events_ = false;
  bool has_told_time_ = false;
  bool has_read_clock_ = false;
};

}  // namespace

Listener* make_timing() {
  return &immortal<Timing>();
}

// sim/compiler/host/host_checks.cpp adds the calls.
extern "C" void wb_sim_reading_clock() {
  const std::lock_guard lock(device().mutex);
  if (settings().checks) immortal<Timing>().reading_clock(caller());
}

}  // namespace wb::sim
