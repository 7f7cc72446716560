// An atomic on the bin after the last of a __device__ array.
#include "../fixture.cuh"

__device__ int bins[10];

__global__ void count(const int* percentages) {
  atomicAdd(&bins[percentages[threadIdx.x] / 10], 1);  // fault: out of bounds
}

int main() {
  DeviceArray<int> percentages(scrambled<int>(101));
  count<<<1, 101>>>(percentages.data);
}
