// The host reads pinned memory while the copy into it may still be running.
#include "../fixture.cuh"

int main() {
  DeviceArray<int> values(scrambled<int>(32));
  int* result;
  cudaMallocHost(&result, sizeof(int));
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  cudaMemcpyAsync(result, values.data, sizeof(int), cudaMemcpyDeviceToHost, stream);
  [[maybe_unused]] volatile int seen = *result;  // fault: not waited for
  cudaStreamSynchronize(stream);
  cudaStreamDestroy(stream);
  cudaFreeHost(result);
}
