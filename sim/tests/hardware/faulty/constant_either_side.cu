// A filter of five weights is read at -1, and then at 5.
#include "../fixture.cuh"

__constant__ int weights[5] = {1, 4, 6, 4, 1};

__global__ void weigh(int* out, int offset) {
  int i = threadIdx.x;
  out[i] = weights[i - offset];   // fault: out of bounds
  out[i] += weights[i + offset];  // fault: out of bounds
}

int main() {
  DeviceArray<int> out(5);
  weigh<<<1, 5>>>(out.data, 1);
}
