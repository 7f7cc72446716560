// nvcc lets a __shared__ variable have a constructor, and never runs it.
#include <cassert>

template <class T, int Start>
struct Counter {
  T value = Start;
};

template <class T>
__global__ void exchange() {
  static __shared__ Counter<T, 7> mine[1 << 5], grid[2][32], total;
  mine[threadIdx.x].value = threadIdx.x;
  grid[1][threadIdx.x].value = 100 + threadIdx.x;
  if (threadIdx.x == 0) total.value = sizeof grid / sizeof total;
  __syncthreads();
  assert(mine[threadIdx.x ^ 1].value + grid[1][3].value + total.value == (threadIdx.x ^ 1) + 167);
}

int main() {
  exchange<int><<<2, 32>>>();
  exchange<double><<<2, 32>>>();
  return cudaDeviceSynchronize();
}
