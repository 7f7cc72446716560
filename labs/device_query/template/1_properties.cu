// Step 1: ask the runtime what the device is made of. Code that takes its sizes from here, instead
// of assuming them, stays right and stays fast on the next GPU.
#include <wb/cuda_check.hpp>

#include "device_query.hpp"

namespace {

// CUDA 13 removed the clocks from cudaDeviceProp. As attributes they work in every version.
int attribute(cudaDeviceAttr which, int index) {
  //@@ Return the attribute's value, from cudaDeviceGetAttribute.
  WB_TODO();
}

InstalledDevice query_device(int index) {
  //@@ Fill in the name and every field of the description, mostly from cudaGetDeviceProperties.
  WB_TODO();
}

}  // namespace

WB_STEP(query_device);
