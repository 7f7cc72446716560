// A float4 must start at a multiple of 16 bytes.
#include "../fixture.cuh"

__global__ void copy_fours(const float* in, float4* out) {
  out[threadIdx.x] = reinterpret_cast<const float4*>(in)[threadIdx.x];  // fault: misaligned
}

int main() {
  DeviceArray<float> in(64);
  DeviceArray<float4> out(8);
  copy_fours<<<1, 8>>>(in.data + 1, out.data);
}
