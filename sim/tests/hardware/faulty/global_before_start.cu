// The first element has no left neighbour.
#include "../fixture.cuh"

__global__ void difference(const int* in, int* out) {
  int i = threadIdx.x;
  out[i] = in[i] - in[i - 1];  // fault: out of bounds
}

int main() {
  DeviceArray<int> out(128), in(128);
  difference<<<1, 128>>>(in.data, out.data);
}
