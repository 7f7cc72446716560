// What a program can ask about the device.
#pragma once

#include <stddef.h>

struct cudaUUID_t {
  char bytes[16];
};

// With the fields that CUDA 13 dropped, for programs from older books.
struct cudaDeviceProp {
  char name[256];
  cudaUUID_t uuid;
  size_t totalGlobalMem, sharedMemPerBlock, memPitch, totalConstMem, textureAlignment,
      sharedMemPerMultiprocessor, sharedMemPerBlockOptin, reservedSharedMemPerBlock;
  int maxThreadsDim[3], maxGridSize[3];
  int maxTexture1D, maxTexture2D[2], maxTexture3D[3];
  int maxThreadsPerBlock, warpSize, regsPerBlock, clockRate, deviceOverlap, multiProcessorCount,
      kernelExecTimeoutEnabled, integrated, canMapHostMemory, computeMode, concurrentKernels,
      ECCEnabled, pciBusID, pciDeviceID, tccDriver, memoryClockRate, memoryBusWidth, l2CacheSize,
      maxThreadsPerMultiProcessor, asyncEngineCount, unifiedAddressing, pciDomainID, major, minor,
      streamPrioritiesSupported, globalL1CacheSupported, localL1CacheSupported,
      regsPerMultiprocessor, managedMemory, isMultiGpuBoard, singleToDoublePrecisionPerfRatio,
      pageableMemoryAccess, concurrentManagedAccess, computePreemptionSupported, cooperativeLaunch,
      hostRegisterSupported, maxBlocksPerMultiProcessor, persistingL2CacheMaxSize,
      memoryPoolsSupported, clusterLaunch;
};

// Each attribute's name, number and field of cudaDeviceProp.
#define WB_SIM_ATTRIBUTES(X)                                                           \
  X(cudaDevAttrMaxThreadsPerBlock, 1, maxThreadsPerBlock)                              \
  X(cudaDevAttrMaxBlockDimX, 2, maxThreadsDim[0])                                      \
  X(cudaDevAttrMaxBlockDimY, 3, maxThreadsDim[1])                                      \
  X(cudaDevAttrMaxBlockDimZ, 4, maxThreadsDim[2])                                      \
  X(cudaDevAttrMaxGridDimX, 5, maxGridSize[0])                                         \
  X(cudaDevAttrMaxGridDimY, 6, maxGridSize[1])                                         \
  X(cudaDevAttrMaxGridDimZ, 7, maxGridSize[2])                                         \
  X(cudaDevAttrMaxSharedMemoryPerBlock, 8, sharedMemPerBlock)                          \
  X(cudaDevAttrTotalConstantMemory, 9, totalConstMem)                                  \
  X(cudaDevAttrWarpSize, 10, warpSize)                                                 \
  X(cudaDevAttrMaxPitch, 11, memPitch)                                                 \
  X(cudaDevAttrMaxRegistersPerBlock, 12, regsPerBlock)                                 \
  X(cudaDevAttrClockRate, 13, clockRate)                                               \
  X(cudaDevAttrTextureAlignment, 14, textureAlignment)                                 \
  X(cudaDevAttrGpuOverlap, 15, deviceOverlap)                                          \
  X(cudaDevAttrMultiProcessorCount, 16, multiProcessorCount)                           \
  X(cudaDevAttrKernelExecTimeout, 17, kernelExecTimeoutEnabled)                        \
  X(cudaDevAttrIntegrated, 18, integrated)                                             \
  X(cudaDevAttrCanMapHostMemory, 19, canMapHostMemory)                                 \
  X(cudaDevAttrComputeMode, 20, computeMode)                                           \
  X(cudaDevAttrConcurrentKernels, 31, concurrentKernels)                               \
  X(cudaDevAttrEccEnabled, 32, ECCEnabled)                                             \
  X(cudaDevAttrPciBusId, 33, pciBusID)                                                 \
  X(cudaDevAttrPciDeviceId, 34, pciDeviceID)                                           \
  X(cudaDevAttrTccDriver, 35, tccDriver)                                               \
  X(cudaDevAttrMemoryClockRate, 36, memoryClockRate)                                   \
  X(cudaDevAttrGlobalMemoryBusWidth, 37, memoryBusWidth)                               \
  X(cudaDevAttrL2CacheSize, 38, l2CacheSize)                                           \
  X(cudaDevAttrMaxThreadsPerMultiProcessor, 39, maxThreadsPerMultiProcessor)           \
  X(cudaDevAttrAsyncEngineCount, 40, asyncEngineCount)                                 \
  X(cudaDevAttrUnifiedAddressing, 41, unifiedAddressing)                               \
  X(cudaDevAttrPciDomainId, 50, pciDomainID)                                           \
  X(cudaDevAttrComputeCapabilityMajor, 75, major)                                      \
  X(cudaDevAttrComputeCapabilityMinor, 76, minor)                                      \
  X(cudaDevAttrStreamPrioritiesSupported, 78, streamPrioritiesSupported)               \
  X(cudaDevAttrGlobalL1CacheSupported, 79, globalL1CacheSupported)                     \
  X(cudaDevAttrLocalL1CacheSupported, 80, localL1CacheSupported)                       \
  X(cudaDevAttrMaxSharedMemoryPerMultiprocessor, 81, sharedMemPerMultiprocessor)       \
  X(cudaDevAttrMaxRegistersPerMultiprocessor, 82, regsPerMultiprocessor)               \
  X(cudaDevAttrManagedMemory, 83, managedMemory)                                       \
  X(cudaDevAttrIsMultiGpuBoard, 84, isMultiGpuBoard)                                   \
  X(cudaDevAttrSingleToDoublePrecisionPerfRatio, 87, singleToDoublePrecisionPerfRatio) \
  X(cudaDevAttrPageableMemoryAccess, 88, pageableMemoryAccess)                         \
  X(cudaDevAttrConcurrentManagedAccess, 89, concurrentManagedAccess)                   \
  X(cudaDevAttrComputePreemptionSupported, 90, computePreemptionSupported)             \
  X(cudaDevAttrCooperativeLaunch, 95, cooperativeLaunch)                               \
  X(cudaDevAttrMaxSharedMemoryPerBlockOptin, 97, sharedMemPerBlockOptin)               \
  X(cudaDevAttrHostRegisterSupported, 99, hostRegisterSupported)                       \
  X(cudaDevAttrMaxBlocksPerMultiprocessor, 106, maxBlocksPerMultiProcessor)            \
  X(cudaDevAttrMaxPersistingL2CacheSize, 108, persistingL2CacheMaxSize)                \
  X(cudaDevAttrReservedSharedMemoryPerBlock, 111, reservedSharedMemPerBlock)           \
  X(cudaDevAttrMemoryPoolsSupported, 115, memoryPoolsSupported)                        \
  X(cudaDevAttrClusterLaunch, 120, clusterLaunch)

enum cudaDeviceAttr {
#define WB_SIM_ENUMERATOR(name, number, field) name = (number),
  WB_SIM_ATTRIBUTES(WB_SIM_ENUMERATOR)
#undef WB_SIM_ENUMERATOR
};
