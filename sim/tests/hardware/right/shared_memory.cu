// Static and dynamic shared memory: in functions, at file scope, carved up, and above 48 KiB.
#include "../fixture.cuh"

extern __shared__ __align__(16) unsigned char pool[];

template <class T, int size>
__device__ T from_neighbour(T value) {
  __shared__ T slots[size];
  slots[threadIdx.x] = value;
  __syncthreads();
  return slots[(threadIdx.x + 1) % size];
}

__global__ void fixed(int* out) {
  __shared__ int base, square[4][4];
  static __shared__ short2 pair;
  if (threadIdx.x == 0) {
    base = 100 * blockIdx.x;
    pair = make_short2(1, 2);
  }
  square[threadIdx.x / 4][threadIdx.x % 4] = threadIdx.x;
  int next = from_neighbour<int, 16>(1000 * threadIdx.x);
  out[blockIdx.x * 16 + threadIdx.x] =
      base + square[threadIdx.x % 4][threadIdx.x / 4] + next + pair.y;
}

__global__ void carved(int* out) {
  double* halves = reinterpret_cast<double*>(pool);
  short* counts = reinterpret_cast<short*>(halves + blockDim.x);
  halves[threadIdx.x] = threadIdx.x / 2.0;
  counts[threadIdx.x] = threadIdx.x;
  __syncthreads();
  out[threadIdx.x] = 200 * halves[blockDim.x - 1 - threadIdx.x] + counts[threadIdx.x ^ 1];
}

__global__ void large(int* out, int count) {
  extern __shared__ int values[];
  for (int i = threadIdx.x; i < count; i += blockDim.x) values[i] = i;
  __syncthreads();
  out[threadIdx.x] = values[count - 1 - threadIdx.x];
}

int main() {
  DeviceArray<int> out(32);
  fixed<<<2, 16>>>(out.data);
  print("static", out);
  carved<<<1, 32, 32 * (sizeof(double) + sizeof(short))>>>(out.data);
  print("carved", out);
  SHOW("%d", cudaFuncSetAttribute(large, cudaFuncAttributeMaxDynamicSharedMemorySize, 65536));
  large<<<1, 32, 65536>>>(out.data, 16384);
  print("large", out);
}
