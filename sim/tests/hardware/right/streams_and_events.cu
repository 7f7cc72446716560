// Each proper way to wait for a stream before reading its result.
#include "../fixture.cuh"

__global__ void step(int* values, int digit) {
  values[threadIdx.x] = 10 * values[threadIdx.x] + digit;
}

int main() {
  DeviceArray<int> values(4);
  int* result;
  cudaMallocHost(&result, sizeof(int));
  cudaStream_t first, second;
  cudaStreamCreate(&first);
  cudaStreamCreateWithFlags(&second, cudaStreamNonBlocking);
  cudaEvent_t start, done;
  cudaEventCreate(&start);
  cudaEventCreate(&done);
  auto enqueue = [&](cudaStream_t stream, int digit) {
    step<<<1, 4, 0, stream>>>(values.data, digit);
    cudaMemcpyAsync(result, values.data, sizeof(int), cudaMemcpyDeviceToHost, stream);
  };

  cudaEventRecord(start, first);
  enqueue(first, 1);
  cudaStreamSynchronize(first);
  printf("stream %d\n", *result);

  enqueue(first, 2);
  cudaEventRecord(done, first);
  cudaStreamWaitEvent(second, done);
  enqueue(second, 3);
  cudaEventRecord(done, second);
  cudaEventSynchronize(done);
  printf("event %d\n", *result);

  enqueue(second, 4);
  while (cudaStreamQuery(second) == cudaErrorNotReady) {
  }
  printf("query %d\n", *result);

  enqueue(first, 5);
  print("the default stream waits for others", values);
  SHOW("%d", *result);

  enqueue(second, 6);
  cudaLaunchHostFunc(
      second, [](void* data) { printf("callback %d\n", *static_cast<int*>(data)); }, result);
  cudaDeviceSynchronize();

  float milliseconds = -1;
  SHOW("%d", cudaEventElapsedTime(&milliseconds, start, done));
  SHOW("%d", milliseconds > 0);
  SHOW("%d", cudaEventQuery(done));
  cudaEventDestroy(start);
  cudaEventDestroy(done);
  cudaStreamDestroy(first);
  cudaStreamDestroy(second);
  cudaFreeHost(result);
}
