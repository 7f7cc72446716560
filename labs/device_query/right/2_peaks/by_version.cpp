// Looks the lanes up by the whole version, and folds the constants together.
#include "device_query.hpp"

static Peaks derive(const Description& device) {
  const std::int64_t version = 10 * device.major + device.minor;
  const std::int64_t lanes = version == 60 || (version >= 70 && version <= 80) ? 64 : 128;
  Peaks peaks;
  peaks.bytes_per_second = 250 * device.memory_clock_khz * device.bus_bits;
  peaks.flops = 2000 * lanes * device.sms * device.clock_khz;
  return peaks;
}

WB_STEP(derive);
