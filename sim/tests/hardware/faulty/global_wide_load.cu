// The last four-element load starts inside the buffer and ends outside it.
#include "../fixture.cuh"

__global__ void sum_fours(const float* in, float* out) {
  float4 four = reinterpret_cast<const float4*>(in)[threadIdx.x];  // fault: out of bounds
  out[threadIdx.x] = four.x + four.y + four.z + four.w;
}

int main() {
  DeviceArray<float> in(31), out(8);
  sum_fours<<<1, 8>>>(in.data, out.data);
}
