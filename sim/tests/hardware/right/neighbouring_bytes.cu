// Threads and blocks that write different bytes of one word do not race.
#include "../fixture.cuh"

__global__ void interleave(unsigned char* out) {
  __shared__ unsigned char bytes[15];
  bytes[threadIdx.x] = 10 * threadIdx.x + blockIdx.x;
  __syncthreads();
  out[threadIdx.x * gridDim.x + blockIdx.x] = bytes[14 - threadIdx.x];
}

int main() {
  DeviceArray<unsigned char> out(45);
  interleave<<<3, 15>>>(out.data);
  print("bytes", out);
}
