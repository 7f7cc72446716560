// The kernel is given the host's copy of the data.
#include "../fixture.cuh"

__global__ void copy(const int* in, int* out) {
  out[threadIdx.x] = in[threadIdx.x];  // fault: host pointer
}

int main() {
  std::vector<int> host(32);
  DeviceArray<int> out(32);
  copy<<<1, 32>>>(host.data(), out.data);
}
