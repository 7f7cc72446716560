// Step 2: the two ceilings. No kernel moves bytes faster than the one or computes faster than the
// other, so they tell how far a measured time is from the best there can be.
#include "device_query.hpp"

namespace {

constexpr std::int64_t hertz_per_kilohertz = 1000;

// The runtime does not report this. The handout has the table.
std::int64_t float_lanes_per_sm(const Description& device) {
  //@@ Return 64 or 128, by compute capability.
  WB_TODO();
}

Peaks derive_peaks(const Description& device) {
  Peaks peaks;

  //@@ Memory delivers a whole bus width on both edges of its clock.
  WB_TODO();

  //@@ Each lane of each SM can finish a fused multiply-add in every cycle.
  WB_TODO();
  return peaks;
}

}  // namespace

WB_STEP(derive_peaks);
