// WB_SIM_PROFILE: the counts of every launch, as a file and as a table by source line.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "counters/counts.hpp"
#include "execution/kernel_launch.hpp"

namespace wb::sim {

using CountsByLine = std::map<SourceLine, Counts>;

struct ProfiledLaunch {
  KernelLaunch launch;
  std::uint64_t counted_blocks;
  CountsByLine lines;
  std::uint64_t most_shared_loads_a_warp = 0;
  unsigned most_waits_in_a_chain = 0;

  bool sampled() const { return counted_blocks < launch.blocks(); }
};

struct Profile {
  std::vector<ProfiledLaunch> launches;
  std::uint64_t async_copies_pinned = 0;
  std::uint64_t copies_pageable = 0;
  std::uint64_t concurrent_copies = 0;
  std::uint64_t uploaded_bytes = 0;
  std::uint64_t downloaded_bytes = 0;
  std::uint64_t peak_device_bytes = 0;
  std::set<std::uint64_t> streams_used;
};

std::string profile_json(const Profile& profile);
std::string profile_table(const Profile& profile);

}  // namespace wb::sim
