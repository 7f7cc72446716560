// Pitched, pinned, mapped, managed and stream-ordered memory.
#include "../fixture.cuh"

__global__ void add_row_number(int* image, size_t pitch) {
  int* row = reinterpret_cast<int*>(reinterpret_cast<char*>(image) + threadIdx.y * pitch);
  row[threadIdx.x] += 100 * threadIdx.y;
}

__global__ void twice(int* values) {
  values[threadIdx.x] *= 2;
}

void describe(const char* name, const void* pointer) {
  cudaPointerAttributes attributes;
  cudaPointerGetAttributes(&attributes, pointer);
  printf("%s has type %d\n", name, attributes.type);
}

int main() {
  std::vector<int> host = scrambled<int>(15);
  const size_t row_bytes = 5 * sizeof(int);
  int *pitched, *pinned, *mapped, *managed, *pooled;
  size_t pitch;
  cudaMallocPitch(&pitched, &pitch, row_bytes, 3);
  cudaMemcpy2D(pitched, pitch, host.data(), row_bytes, row_bytes, 3, cudaMemcpyHostToDevice);
  cudaMemset2D(pitched, pitch, 1, sizeof(int), 2);
  add_row_number<<<1, dim3(5, 3)>>>(pitched, pitch);
  DeviceArray<int> dense(15);
  cudaMemcpy2D(dense.data, row_bytes, pitched, pitch, row_bytes, 3, cudaMemcpyDeviceToDevice);
  SHOW("%zu", pitch);
  SHOW("%zu", reinterpret_cast<size_t>(dense.data) % 256);
  print("pitched", dense);

  cudaHostAlloc(&pinned, row_bytes, cudaHostAllocMapped);
  cudaHostGetDevicePointer(&mapped, pinned, 0);
  cudaMallocManaged(&managed, row_bytes);
  for (int i = 0; i < 5; ++i) pinned[i] = managed[i] = i + 1;
  twice<<<1, 5>>>(mapped);
  twice<<<1, 5>>>(pinned);
  twice<<<1, 5>>>(managed);
  cudaDeviceSynchronize();
  printf("pinned %d, managed %d\n", pinned[4], managed[4]);

  cudaMallocAsync(&pooled, row_bytes, 0);
  cudaMemcpyAsync(pooled, managed, row_bytes, cudaMemcpyDefault);
  twice<<<1, 5>>>(pooled);
  cudaMemcpy(host.data(), pooled, row_bytes, cudaMemcpyDefault);
  cudaFreeAsync(pooled, 0);
  SHOW("%d", host[2]);

  describe("host", host.data());
  describe("pinned", pinned);
  describe("device", dense.data + 3);
  describe("managed", managed);
  cudaFree(pitched);
  cudaFreeHost(pinned);
  cudaFree(managed);
  SHOW("%d", cudaDeviceSynchronize());
}
