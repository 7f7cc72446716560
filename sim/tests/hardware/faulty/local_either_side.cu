// A thread's own array is read at -1, and then at its size.
#include "../fixture.cuh"

__global__ void window(const int* in, int* out) {
  int recent[8];
  for (int k = 0; k < 8; ++k) recent[k] = in[k];
  int i = threadIdx.x;
  out[i] = recent[i - 1];   // fault: out of bounds
  out[i] += recent[i + 1];  // fault: out of bounds
}

int main() {
  DeviceArray<int> in(8), out(8);
  window<<<1, 8>>>(in.data, out.data);
}
