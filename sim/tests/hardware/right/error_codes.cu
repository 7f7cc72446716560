// Bad launches and calls that the program checks: their codes, and how long each is remembered.
#include "../fixture.cuh"

void explain(const char* what, cudaError_t error) {
  printf("%s: %d %s, %s\n", what, error, cudaGetErrorName(error), cudaGetErrorString(error));
}

__global__ void mark(int* out) {
  atomicAdd(out, 1);
}
__global__ void __launch_bounds__(64) bounded(int* out) {
  atomicAdd(out, 1);
}

int main() {
  DeviceArray<int> out(1);
  mark<<<1, 1025>>>(out.data);
  explain("1025 threads", cudaPeekAtLastError());
  explain("a later call", cudaDeviceSynchronize());
  explain("still there", cudaGetLastError());
  explain("cleared", cudaGetLastError());
  mark<<<0, 1>>>(out.data);
  explain("no blocks", cudaGetLastError());
  mark<<<1, dim3(1, 1, 65)>>>(out.data);
  explain("block too deep", cudaGetLastError());
  mark<<<dim3(1, 65536), 1>>>(out.data);
  explain("grid too tall", cudaGetLastError());
  mark<<<1, 1, 48 * 1024 + 1>>>(out.data);
  explain("too much shared memory", cudaGetLastError());
  bounded<<<1, 65>>>(out.data);
  explain("past the launch bounds", cudaGetLastError());
  mark<<<1, dim3(4, 4, 64), 48 * 1024>>>(out.data);
  explain("at the limits", cudaGetLastError());
  print("threads that ran", out);

  void* pointer = nullptr;
  explain("a petabyte", cudaMalloc(&pointer, size_t{1} << 50));
  explain("remembered", cudaGetLastError());
  explain("no bytes", cudaMalloc(&pointer, 0));
  explain("free nothing", cudaFree(nullptr));
  explain("device 99", cudaSetDevice(99));
  cudaEvent_t never_recorded;
  cudaEventCreate(&never_recorded);
  float milliseconds;
  explain("unrecorded event", cudaEventElapsedTime(&milliseconds, never_recorded, never_recorded));
  explain("the latest wins", cudaGetLastError());
  cudaEventDestroy(never_recorded);
  for (cudaError_t error :
       {cudaErrorInvalidConfiguration, cudaErrorInvalidPitchValue, cudaErrorInvalidSymbol,
        cudaErrorInvalidMemcpyDirection, cudaErrorNoDevice, cudaErrorNotReady,
        cudaErrorIllegalAddress, cudaErrorLaunchOutOfResources, cudaErrorMisalignedAddress,
        cudaErrorLaunchFailure})
    explain("known", error);
}
