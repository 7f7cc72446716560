// __constant__, __device__ and __managed__ variables, from both sides.
#include "../fixture.cuh"

__constant__ int weights[4];
__constant__ int offsets[2] = {100, 200};
__device__ int total = 5;
__device__ int starts_as_zero[8];
__managed__ int visits;

__global__ void weigh(int* out) {
  out[threadIdx.x] =
      weights[threadIdx.x % 4] + offsets[threadIdx.x / 4] + starts_as_zero[threadIdx.x];
  atomicAdd(&total, out[threadIdx.x]);
  atomicAdd(&visits, 1);
}

int main() {
  DeviceArray<int> out(8);
  int values[4] = {1, 2, 3, 4};
  cudaMemcpyToSymbol(weights, values, sizeof values);
  cudaMemcpyToSymbol(weights, values, sizeof(int), 3 * sizeof(int));
  visits = 10;
  weigh<<<1, 8>>>(out.data);
  print("weighed", out);

  void* address;
  size_t size;
  cudaGetSymbolAddress(&address, starts_as_zero);
  cudaGetSymbolSize(&size, starts_as_zero);
  cudaMemcpy(address, values, sizeof values, cudaMemcpyHostToDevice);
  weigh<<<1, 8>>>(out.data);
  print("again", out);
  int sum;
  cudaMemcpyFromSymbol(&sum, total, sizeof sum);
  printf("size %zu, total %d, visits %d\n", size, sum, visits);
}
