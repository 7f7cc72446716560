// Sizes and alignments of the vector types, wide loads, and copies of structs with padding.
#include "../fixture.cuh"

#define LAYOUT(type) printf(#type " %zu %zu\n", sizeof(type), alignof(type))

struct Padded {
  char tag;
  double value;
};

__global__ void swizzle(const float* in, float* out) {
  float4 four = __ldg(reinterpret_cast<const float4*>(in) + threadIdx.x);
  uchar4 bytes = make_uchar4(four.x, four.y, four.z, four.w);
  int3 three = make_int3(bytes.w, bytes.z, bytes.y);
  double2 two = {four.x, four.x + four.y};
  reinterpret_cast<float4*>(out)[threadIdx.x] = make_float4(three.x, three.y, three.z, two.y);
}

__global__ void fill(Padded* items) {
  items[threadIdx.x].tag = threadIdx.x;
  items[threadIdx.x].value = 10.0 * threadIdx.x;
}

__global__ void reverse(const Padded* items, float* out) {
  __shared__ Padded copies[16];
  copies[threadIdx.x] = items[threadIdx.x];
  __syncthreads();
  Padded item = copies[15 - threadIdx.x];
  out[threadIdx.x] = item.tag + item.value;
}

int main() {
  LAYOUT(char2);
  LAYOUT(uchar3);
  LAYOUT(uchar4);
  LAYOUT(short2);
  LAYOUT(short3);
  LAYOUT(ushort4);
  LAYOUT(int1);
  LAYOUT(int2);
  LAYOUT(uint3);
  LAYOUT(int4);
  LAYOUT(float2);
  LAYOUT(float3);
  LAYOUT(float4);
  LAYOUT(longlong2);
  LAYOUT(double2);
  LAYOUT(double3);
  LAYOUT(dim3);
  DeviceArray<float> in(scrambled<float>(16)), out(16);
  swizzle<<<1, 4>>>(in.data, out.data);
  print("swizzled", out);
  Padded* items;
  cudaMalloc(&items, 16 * sizeof(Padded));
  fill<<<1, 16>>>(items);
  reverse<<<1, 16>>>(items, out.data);
  print("padded", out);
  cudaFree(items);
}
