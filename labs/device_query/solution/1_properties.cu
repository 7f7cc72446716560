// Step 1: ask the runtime what the device is made of. Code that takes its sizes from here, instead
// of assuming them, stays right and stays fast on the next GPU.
#include <wb/cuda_check.hpp>

#include "device_query.hpp"

namespace {

// CUDA 13 removed the clocks from cudaDeviceProp. As attributes they work in every version.
int attribute(cudaDeviceAttr which, int index) {
  //@@ Return the attribute's value, from cudaDeviceGetAttribute.
  //@@ begin
  int value = 0;
  WB_CUDA_CHECK(cudaDeviceGetAttribute(&value, which, index));
  return value;
  //@@ end
}

InstalledDevice query_device(int index) {
  //@@ Fill in the name and every field of the description, mostly from cudaGetDeviceProperties.
  //@@ begin
  cudaDeviceProp properties;
  WB_CUDA_CHECK(cudaGetDeviceProperties(&properties, index));

  Description device;
  device.major = properties.major;
  device.minor = properties.minor;
  device.sms = properties.multiProcessorCount;
  device.clock_khz = attribute(cudaDevAttrClockRate, index);
  device.memory_clock_khz = attribute(cudaDevAttrMemoryClockRate, index);
  device.bus_bits = properties.memoryBusWidth;
  device.memory_bytes = properties.totalGlobalMem;
  device.l2_bytes = properties.l2CacheSize;
  device.constant_bytes = properties.totalConstMem;
  device.warp_threads = properties.warpSize;
  device.threads_per_block = properties.maxThreadsPerBlock;
  device.shared_bytes_per_block = properties.sharedMemPerBlock;
  device.registers_per_block = properties.regsPerBlock;
  device.threads_per_sm = properties.maxThreadsPerMultiProcessor;
  device.blocks_per_sm = properties.maxBlocksPerMultiProcessor;
  device.shared_bytes_per_sm = properties.sharedMemPerMultiprocessor;
  device.registers_per_sm = properties.regsPerMultiprocessor;
  device.grid_blocks = properties.maxGridSize[0];
  return {properties.name, device};
  //@@ end
}

}  // namespace

WB_STEP(query_device);
