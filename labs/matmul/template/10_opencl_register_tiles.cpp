// Step 10, the host's part. A slice is as deep as a number of bytes, not of values, so that in both
// precisions the kernel stays within the 32 KB of local memory that every device has.
#include <step_kernel.hpp>  // the text of the .cl file beside this one

#include "matmul_opencl.hpp"

namespace {

constexpr std::size_t tile_rows = 128;
constexpr std::size_t tile_columns = 128;
constexpr std::size_t slice_bytes = 32;  // of each row of A
constexpr std::size_t group_items = tile_rows * tile_columns / (8 * 8);

cl::Kernel build(const wb::opencl::Session& session, const std::string& options) {
  const std::string shape = " -DTILE_ROWS=" + std::to_string(tile_rows) +
                            " -DTILE_COLUMNS=" + std::to_string(tile_columns) +
                            " -DSLICE_BYTES=" + std::to_string(slice_bytes);
  return {session.build(step_kernel, options + shape), "multiply"};
}

void enqueue(const wb::opencl::Session& session, cl::Kernel& kernel, const OpenClProduct& product) {
  //@@ Launch a group of group_items x 1 for each tile: across in dimension 0, down in dimension 1.
  WB_TODO();
}

}  // namespace

WB_STEP(OpenClStep{build, enqueue});
