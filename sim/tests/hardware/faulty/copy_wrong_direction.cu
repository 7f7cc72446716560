// The pointers say to the device; the last argument says from it.
#include "../fixture.cuh"

int main() {
  DeviceArray<int> device(100);
  std::vector<int> host(100);
  cudaMemcpy(device.data, host.data(), 100 * sizeof(int), cudaMemcpyDeviceToHost);  // fault: copy
}
