#pragma once

#include <cstdint>
#include <string>

#include "reports/report.hpp"
#include "wb_sim/entry_points.h"

namespace wb::sim {

inline uint3 position_in(uint3 shape, std::uint64_t id) {
  return make_uint3(id % shape.x, id / shape.x % shape.y, id / shape.x / shape.y);
}

struct KernelLaunch {
  Kernel* kernel;
  dim3 grid;
  dim3 block;
  std::size_t shared_bytes;
  bool cooperative;
  std::uintptr_t site;
  Call call;

  std::uint64_t blocks() const { return std::uint64_t{grid.x} * grid.y * grid.z; }
  std::uint64_t block_threads() const { return std::uint64_t{block.x} * block.y * block.z; }

  // "kernel `add`, block (1,0,0), thread (2,0,0)"
  std::string describe(std::uint64_t block_id, unsigned thread_id) const {
    return text("kernel `", kernel->name, "`, block ", position_in(grid, block_id), ", thread ",
                position_in(block, thread_id));
  }
};

}  // namespace wb::sim
