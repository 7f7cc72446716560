// Forgets that registers and shared memory limit a block too.
#include "device_query.hpp"

WB_STEP(+[](const Description& gpu, const Request& kernel) {
  const std::int64_t threads = gpu.threads_per_block;
  return LaunchShape{threads, (kernel.elements + threads - 1) / threads,
                     gpu.threads_per_sm / threads};
});
