// A block of 64 x 64 threads is too large, and nothing asks whether the launch worked.
#include "../fixture.cuh"

__global__ void fill(int* values) {
  values[threadIdx.y * 64 + threadIdx.x] = 1;
}

int main() {
  DeviceArray<int> values(64 * 64);
  fill<<<1, dim3(64, 64)>>>(values.data);  // fault: launch
  print("nothing ran", values);
}
