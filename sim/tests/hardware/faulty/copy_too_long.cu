// The copy is one element longer than the device buffer.
#include "../fixture.cuh"

int main() {
  DeviceArray<int> device(100);
  std::vector<int> host(101);
  cudaMemcpy(device.data, host.data(), 101 * sizeof(int), cudaMemcpyHostToDevice);  // fault: copy
}
