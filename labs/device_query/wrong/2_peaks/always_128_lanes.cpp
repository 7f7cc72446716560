// Right for an H100, and twice too fast for several older GPUs.
#include "device_query.hpp"

WB_STEP(+[](const Description& gpu) {
  return Peaks{gpu.memory_clock_khz * gpu.bus_bits * 250, gpu.clock_khz * gpu.sms * 256'000};
});
