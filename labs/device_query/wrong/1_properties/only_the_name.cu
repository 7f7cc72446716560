// Leaves the description as it was.
#include "device_query.hpp"

WB_STEP(+[](int index) {
  cudaDeviceProp properties;
  cudaGetDeviceProperties(&properties, index);
  return InstalledDevice{properties.name, {}};
});
