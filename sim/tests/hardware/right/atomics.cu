// Every atomic: what it returns to one thread, and what many threads leave behind.
#include "../fixture.cuh"

using Wide = unsigned long long;

__global__ void alone(unsigned* word) {
  SHOW("%u", atomicExch(word, 7u));
  SHOW("%u", atomicInc(word, 7));
  SHOW("%u", atomicDec(word, 5));
  SHOW("%u", atomicDec(word, 3));
  SHOW("%u", atomicCAS(word, 9u, 1u));
  SHOW("%u", atomicCAS(word, 3u, 1u));
  SHOW("%u", atomicSub(word, 2u));
  SHOW("%u", atomicMin(word, 6u));
  SHOW("%u", atomicAdd_system(word, 1u));
  __shared__ unsigned short narrow;
  __shared__ float real;
  narrow = 4;
  real = 0.5f;
  SHOW("%d", atomicCAS(&narrow, static_cast<unsigned short>(4), static_cast<unsigned short>(9)));
  SHOW("%g", atomicExch(&real, 2.5f));
  printf("%u %d %g\n", *word, narrow, real);
}

__device__ void atomic_max(float* target, float value) {
  int* bits = reinterpret_cast<int*>(target);
  int seen = *bits, assumed;
  do {
    assumed = seen;
    seen = atomicCAS(bits, assumed, __float_as_int(fmaxf(value, __int_as_float(assumed))));
  } while (seen != assumed);
}

__global__ void together(int* ints, Wide* wides, float* floats, double* doubles, unsigned* bins) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  atomicAdd(ints, i);
  atomicSub(ints + 1, i);
  atomicMin(ints + 2, 50 - i);
  atomicMax(ints + 3, i * 7 % 200);
  atomicOr(ints + 4, 1 << i % 20);
  atomicXor(ints + 5, i * i);
  atomicAnd(ints + 6, ~(1 << i % 3));
  atomicAdd(wides, Wide(i) << 33);
  atomicMax(wides + 1, Wide(i) << 40);
  atomicMin(reinterpret_cast<long long*>(wides + 2), -(1LL << 35) * i);
  atomicAdd(floats, 0.25f * i);
  atomic_max(floats + 1, i * 13 % 97);
  atomicAdd(doubles, 1e9 * i);

  __shared__ unsigned local_bins[8];
  if (threadIdx.x < 8) local_bins[threadIdx.x] = 0;
  __syncthreads();
  atomicAdd_block(&local_bins[i * i % 7], 1);
  atomicInc(&local_bins[7], 9);
  __syncthreads();
  if (threadIdx.x < 8) atomicAdd(&bins[threadIdx.x], local_bins[threadIdx.x]);
}

int main() {
  DeviceArray<unsigned> word(1), bins(8);
  alone<<<1, 1>>>(word.data);
  cudaDeviceSynchronize();
  DeviceArray<int> ints(std::vector<int>{0, 0, 0, 0, 0, 0, 255});
  DeviceArray<Wide> wides(3);
  DeviceArray<float> floats(2);
  DeviceArray<double> doubles(1);
  together<<<4, 96>>>(ints.data, wides.data, floats.data, doubles.data, bins.data);
  print("int", ints);
  print("64-bit", wides);
  print("float", floats);
  print("double", doubles);
  print("bins", bins);
}
