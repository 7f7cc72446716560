// The limits that every current GPU shares, as properties and as attributes.
#include "../fixture.cuh"

int attribute(cudaDeviceAttr which) {
  int value = -1;
  cudaDeviceGetAttribute(&value, which, 0);
  return value;
}

int main() {
  cudaDeviceProp device;
  SHOW("%d", cudaGetDeviceProperties(&device, 0));
  SHOW("%d", device.warpSize);
  SHOW("%d", device.maxThreadsPerBlock);
  SHOW("%d", device.regsPerBlock);
  SHOW("%zu", device.sharedMemPerBlock);
  SHOW("%zu", device.totalConstMem);
  SHOW("%d", device.unifiedAddressing);
  for (int axis = 0; axis < 3; ++axis)
    printf("axis %d: %d threads, %d blocks\n", axis, device.maxThreadsDim[axis],
           device.maxGridSize[axis]);
  SHOW("%d", attribute(cudaDevAttrWarpSize));
  SHOW("%d", attribute(cudaDevAttrMaxGridDimY));
  SHOW("%d", attribute(cudaDevAttrMaxSharedMemoryPerBlock));
  SHOW("%d", attribute(cudaDevAttrCooperativeLaunch));
  SHOW("%d", attribute(cudaDevAttrMultiProcessorCount) == device.multiProcessorCount);
  size_t available, total;
  cudaMemGetInfo(&available, &total);
  SHOW("%d", available > 0 && available <= total);
}
