// Many threads raise one flag. They all write the same value, so the result is certain.
#include "../fixture.cuh"

__global__ void find(const int* values, int wanted, int* found) {
  __shared__ bool in_block;
  if (threadIdx.x == 0) in_block = false;
  __syncthreads();
  if (values[blockIdx.x * blockDim.x + threadIdx.x] > wanted) in_block = true;
  __syncthreads();
  if (in_block) *found = 1;
}

int main() {
  DeviceArray<int> values(scrambled<int>(512)), found(1);
  for (int wanted : {100, 50}) {
    find<<<4, 128>>>(values.data, wanted, found.data);
    print("found", found);
  }
}
