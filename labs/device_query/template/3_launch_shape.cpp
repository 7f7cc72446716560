// Step 3: a legal launch. Threads, registers and shared memory each limit a block, and again the
// blocks that share an SM. Whichever runs out first decides.
#include <algorithm>

#include "device_query.hpp"

namespace {

// How many of the kernel's threads fit into this much room.
std::int64_t threads_that_fit(const Request& kernel, std::int64_t threads, std::int64_t registers,
                              std::int64_t shared_bytes) {
  //@@ Take the tightest of the three limits. A kernel may use no shared memory at all.
  WB_TODO();
}

LaunchShape choose_shape(const Description& device, const Request& kernel) {
  LaunchShape shape;

  //@@ The largest block of whole warps that is legal. If there is none, return all zeros.
  WB_TODO();

  //@@ Enough blocks to cover the elements, or as many as a grid may have.
  WB_TODO();

  //@@ How many such blocks an SM holds at once.
  WB_TODO();
  return shape;
}

}  // namespace

WB_STEP(choose_shape);
