// Indices of a 3-D launch, and how its threads fall into warps.
#include "../fixture.cuh"

__global__ void locate(int* place, int* warp_leader) {
  int thread = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  int block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  int i = block * blockDim.x * blockDim.y * blockDim.z + thread;
  place[i] = threadIdx.x + 10 * threadIdx.y + 100 * threadIdx.z + 1000 * blockIdx.x +
             10000 * blockIdx.y + 100000 * blockIdx.z + gridDim.z * warpSize;
  int leader = __shfl_sync(thread < 32 ? 0xffffffff : 0x0fffffff, place[i], 0);
  if (block == 0) warp_leader[thread] = leader;
}

int main() {
  DeviceArray<int> place(24 * 60), warp_leader(60);
  locate<<<dim3(2, 3, 4), dim3(5, 4, 3)>>>(place.data, warp_leader.data);
  print("place", place);
  print("warp leader", warp_leader);
}
