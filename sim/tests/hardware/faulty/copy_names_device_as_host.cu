// A function that was written for the host's array is given the device's. The copies are made.
// not recorded: it prints nothing, and its status says whether the values arrived
#include "../fixture.cuh"

int main() {
  const std::vector<int> values = scrambled<int>(100);
  const DeviceArray<int> first(values), second(100), third(100);
  const size_t bytes = values.size() * sizeof(int);
  cudaMemcpy(second.data, first.data, bytes, cudaMemcpyHostToDevice);  // warning: wrong direction
  cudaMemcpy(third.data, second.data, bytes, cudaMemcpyDeviceToHost);  // warning: wrong direction
  return cudaGetLastError() != cudaSuccess || third.to_host() != values;
}
