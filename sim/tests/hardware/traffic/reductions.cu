// The classic ladder of reductions, and a histogram. Each line of output names one launch.
#include "../fixture.cuh"

constexpr int blocks = 32, threads = 256;

enum class Tree { divergent, interleaved, sequential };

template <Tree tree>
__global__ void reduce(const int* in, int* out) {
  __shared__ int partial[threads];
  int i = threadIdx.x;
  partial[i] = in[blockIdx.x * threads + i];
  __syncthreads();
  for (int step = 1; step < blockDim.x; step *= 2) {
    if (tree == Tree::divergent) {
      if (i % (2 * step) == 0) partial[i] += partial[i + step];
    } else if (tree == Tree::interleaved) {
      int target = 2 * step * i;
      if (target < blockDim.x) partial[target] += partial[target + step];
    } else {
      int half = blockDim.x / (2 * step);
      if (i < half) partial[i] += partial[i + half];
    }
    __syncthreads();
  }
  if (i == 0) out[blockIdx.x] = partial[0];
}

__global__ void reduce_in_place(int* values) {
  int* own = values + blockIdx.x * threads;
  for (int step = blockDim.x / 2; step > 0; step /= 2) {
    if (threadIdx.x < step) own[threadIdx.x] += own[threadIdx.x + step];
    __syncthreads();
  }
}

__global__ void reduce_by_shuffles(const int* in, int* out) {
  int sum = in[blockIdx.x * threads + threadIdx.x];
  for (int step = 16; step > 0; step /= 2) sum += __shfl_down_sync(0xffffffff, sum, step);
  if (threadIdx.x % 32 == 0) atomicAdd(out, sum);
}

__global__ void histogram(const int* in, int* out) {
  __shared__ int bins[threads];
  bins[threadIdx.x] = 0;
  __syncthreads();
  atomicAdd(&bins[in[blockIdx.x * threads + threadIdx.x]], 1);
  __syncthreads();
  atomicAdd(&out[threadIdx.x], bins[threadIdx.x]);
}

int main() {
  DeviceArray<int> in(scrambled<int>(blocks * threads)), out(threads);
  puts("divergent");
  reduce<Tree::divergent><<<blocks, threads>>>(in.data, out.data);
  puts("interleaved");
  reduce<Tree::interleaved><<<blocks, threads>>>(in.data, out.data);
  puts("sequential");
  reduce<Tree::sequential><<<blocks, threads>>>(in.data, out.data);
  puts("shuffles and an atomic");
  reduce_by_shuffles<<<blocks, threads>>>(in.data, out.data);
  puts("histogram");
  histogram<<<blocks, threads>>>(in.data, out.data);
  puts("in global memory");
  reduce_in_place<<<blocks, threads>>>(in.data);
}
