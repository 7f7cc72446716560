// Index -1 of one shared array, which on a GPU is the end of another.
#include "../fixture.cuh"

__global__ void shift(int* out) {
  __shared__ int first[32], second[32];
  int i = threadIdx.x;
  first[i] = second[i] = i;
  __syncthreads();
  out[i] = first[31 - i] + second[i - 1];  // fault: out of bounds
}

int main() {
  DeviceArray<int> out(32);
  shift<<<1, 32>>>(out.data);
}
