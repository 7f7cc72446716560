// What the checks of one launch's blocks share.
#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "checks/ordering.hpp"
#include "checks/peeks.hpp"
#include "checks/shadow.hpp"
#include "checks/unfinished_work.hpp"
#include "execution/grid.hpp"

namespace wb::sim {

class LaunchChecks {
 public:
  explicit LaunchChecks(Grid& grid);

  // Accesses since `began` are this launch's, and unless `floor` is earlier, no others matter.
  Time began() const { return began_; }
  Time floor() const { return floor_; }
  const UnfinishedLaunch* unordered_launch(Stamp stamp) const {
    return unfinished_work().launch_not_before(turn_.after, stamp);
  }
  const std::vector<UnfinishedCopy>& unordered_copies() const { return unordered_copies_; }
  Publications& publications() { return publications_; }
  // Then data is expected to be missing.
  bool follows_an_error() const { return follows_an_error_; }
  Peeks& peeks() { return peeks_; }

  // Everything before a grid barrier is ordered before everything after it.
  void pass_grid_barrier() { began_ = floor_ = timeline().horizon(); }

  bool has_noted(const Shadow& shadow, std::size_t chunk) const {
    return shadow.is_noted(chunk, id_);
  }
  void before_write(const Buffer& buffer, const Access& access) {
    const Shadow& shadow = shadow_of(buffer);
    for (std::size_t chunk = shadow.chunk_at(access.address);
         chunk <= shadow.chunk_at(access.address + access.bytes - 1); ++chunk) {
      if (!has_noted(shadow, chunk)) note_chunk(buffer, chunk);
    }
  }
  // Possible if the grid could be shared throughout.
  void roll_back();
  void finish();

 private:
  void note_chunk(const Buffer& buffer, std::size_t chunk);

  Grid& grid_;
  const Turn& turn_;
  Time id_;
  Time began_;
  Time floor_;
  std::vector<UnfinishedCopy> unordered_copies_;
  Publications publications_;
  Peeks peeks_;
  bool follows_an_error_ = has_reported_errors();
  std::mutex mutex_;
  std::vector<Buffer> written_;
};

// Those of the launch that is running, if it is checked.
std::optional<LaunchChecks>& running_launch();

}  // namespace wb::sim
