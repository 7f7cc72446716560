// Thrust's containers and algorithms share memory with a hand-written kernel.
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/reduce.h>
#include <thrust/scan.h>
#include <thrust/sort.h>
#include <thrust/transform.h>

#include "../fixture.cuh"

struct Square {
  __host__ __device__ int operator()(int x) const { return x * x; }
};

__global__ void add_index(int* values) {
  values[threadIdx.x] += threadIdx.x;
}

int main() {
  std::vector<int> host = scrambled<int>(40);
  thrust::device_vector<int> values(host.begin(), host.end());
  add_index<<<1, 40>>>(thrust::raw_pointer_cast(values.data()));
  thrust::sort(values.begin(), values.end());
  printf("from %d to %d\n", int(values[0]), int(values.back()));

  DeviceArray<int> raw(40);
  thrust::transform(values.begin(), values.end(), thrust::device_pointer_cast(raw.data), Square());
  add_index<<<1, 40>>>(raw.data);
  thrust::inclusive_scan(thrust::device, raw.data, raw.data + 40, raw.data);
  print("scanned", raw);
  SHOW("%d", thrust::reduce(values.begin(), values.end()));
}
