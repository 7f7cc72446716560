#include <nlohmann/json.hpp>

#include "card.hpp"
#include "counters/profile.hpp"
#include "reports/estimates.hpp"

namespace wb::sim {
namespace {

using Json = nlohmann::ordered_json;

void put(Json& object, const Counts& counts) {
#define WB_SIM_PUT(name) object[#name] = counts.name;
  WB_SIM_SAMPLED_COUNTS(WB_SIM_PUT)
  WB_SIM_EXACT_COUNTS(WB_SIM_PUT)
}

void put(Json& object, const Estimate& estimate) {
  object["estimated_ms"] = estimate.milliseconds;
  object["limited_by"] = estimate.limited_by;
  object["explanation"] = estimate.explanation;
  object["estimated_limits_ms"] = estimate.limits;
  object["estimated_dram_bytes"] = estimate.dram_bytes;
  object["floating_operations"] = estimate.floating_operations;
}

Json timeline() {
  Json spans = Json::array();
  for (const Span& span : estimates().spans) {
    spans.push_back({{"name", span.name},
                     {"engine", span.engine},
                     {"stream", span.stream},
                     {"estimated_begin_ms", span.begin_ms},
                     {"estimated_end_ms", span.end_ms}});
  }
  return spans;
}

Json extents(dim3 size) {
  return Json::array({size.x, size.y, size.z});
}

}  // namespace

std::string profile_json(const Profile& profile) {
  Json kernels = Json::array();
  Counts total;
  std::uint64_t total_blocks = 0;
  std::uint64_t total_threads = 0;
  double total_ms = 0;
  bool any_sampled = false;
  for (const ProfiledLaunch& profiled : profile.launches) {
    const KernelLaunch& launch = profiled.launch;
    Json lines = Json::array();
    Counts sum;
    const auto estimate = estimates().by_launch.find(launch.number);
    const bool estimated = estimate != estimates().by_launch.end();
    for (const auto& [source, counts] : profiled.lines) {
      put(lines.emplace_back(Json{{"file", source.file}, {"line", source.line}}), counts);
      if (estimated && estimate->second.shares.contains(source))
        lines.back()["estimated_share"] = estimate->second.shares.at(source);
      sum += counts;
    }
    const std::uint64_t threads = launch.blocks() * launch.block_threads();
    Json& kernel = kernels.emplace_back(
        Json{{"name", launch.kernel->name},
             {"grid", extents(launch.grid)},
             {"block", extents(launch.block)},
             {"sampled", profiled.sampled()},
             {"counted_blocks", profiled.counted_blocks},
             {"blocks", launch.blocks()},
             {"threads", threads},
             {"most_shared_loads_a_warp", profiled.most_shared_loads_a_warp},
             {"most_waits_in_a_chain", profiled.most_waits_in_a_chain},
             {"shared_bytes", launch.kernel->static_shared_bytes + launch.shared_bytes},
             {"estimated_registers", launch.kernel->registers},
             {"resident_blocks", launch.occupancy().blocks}});
    if (estimated) {
      put(kernel, estimate->second);
      total_ms += estimate->second.milliseconds;
    }
    put(kernel, sum);
    kernel["lines"] = std::move(lines);
    total += sum;
    total_blocks += launch.blocks();
    total_threads += threads;
    any_sampled |= profiled.sampled();
  }
  Json totals{{"launches", profile.launches.size()},
              {"async_copies_pinned", profile.async_copies_pinned},
              {"copies_pageable", profile.copies_pageable},
              {"concurrent_copies", profile.concurrent_copies},
              {"uploaded_bytes", profile.uploaded_bytes},
              {"downloaded_bytes", profile.downloaded_bytes},
              {"peak_device_bytes", profile.peak_device_bytes},
              {"streams_used", profile.streams_used.size()},
              {"blocks", total_blocks},
              {"threads", total_threads}};
  put(totals, total);
  if (!estimates().by_launch.empty()) totals["estimated_ms"] = total_ms;
  return Json{{"format", 1},
              {"gpu", card().name},
              {"gpu_measured", card().measured},
              {"gpu_share", card().share},
              {"sampled", any_sampled},
              {"totals", totals},
              {"kernels", kernels},
              {"timeline", timeline()}}
      .dump(1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace wb::sim
