// The dynamic shared memory is one element short.
#include "../fixture.cuh"

__global__ void stage(int* out) {
  extern __shared__ int tile[];
  tile[threadIdx.x] = threadIdx.x;  // fault: out of bounds
  __syncthreads();
  out[threadIdx.x] = tile[threadIdx.x / 2];
}

int main() {
  DeviceArray<int> out(65);
  stage<<<1, 65, 64 * sizeof(int)>>>(out.data);
}
