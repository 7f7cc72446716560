// The textbook's last warp relies on lanes moving in step. It must give the right sum.
#include "../fixture.cuh"

__device__ void finish(volatile int* partial, int i) {
  for (int step = 32; step > 0; step /= 2) {
    partial[i] = partial[i] + partial[i + step];  // warning: volatile
  }
}

__global__ void sum(const int* in, int* out) {
  __shared__ int partial[64];
  partial[threadIdx.x] = in[blockIdx.x * 64 + threadIdx.x];
  __syncthreads();
  if (threadIdx.x < 32) finish(partial, threadIdx.x);
  if (threadIdx.x == 0) out[blockIdx.x] = partial[0];
}

int main() {
  DeviceArray<int> in(scrambled<int>(128)), out(2);
  sum<<<2, 64>>>(in.data, out.data);
  print("sums", out);
}
