// Step 2: the two ceilings. No kernel moves bytes faster than the one or computes faster than the
// other, so they tell how far a measured time is from the best there can be.
#include "device_query.hpp"

namespace {

constexpr std::int64_t hertz_per_kilohertz = 1000;

// The runtime does not report this. The handout has the table.
std::int64_t float_lanes_per_sm(const Description& device) {
  //@@ Return 64 or 128, by compute capability.
  //@@ begin
  const bool is_narrow =
      device.major == 7 || ((device.major == 6 || device.major == 8) && device.minor == 0);
  return is_narrow ? 64 : 128;
  //@@ end
}

Peaks derive_peaks(const Description& device) {
  Peaks peaks;

  //@@ Memory delivers a whole bus width on both edges of its clock.
  //@@ begin
  constexpr std::int64_t transfers_per_cycle = 2;
  constexpr std::int64_t bits_per_byte = 8;
  peaks.bytes_per_second = device.memory_clock_khz * hertz_per_kilohertz * transfers_per_cycle *
                           device.bus_bits / bits_per_byte;
  //@@ end

  //@@ Each lane of each SM can finish a fused multiply-add in every cycle.
  //@@ begin
  constexpr std::int64_t operations_per_fma = 2;
  peaks.flops = device.clock_khz * hertz_per_kilohertz * device.sms * float_lanes_per_sm(device) *
                operations_per_fma;
  //@@ end
  return peaks;
}

}  // namespace

WB_STEP(derive_peaks);
