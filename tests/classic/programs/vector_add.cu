// Has the habits of old labs: its own wbCheck, no maths header, a bare endl, a removed CUDA call.
#include <wb.h>

#define wbCheck(statement)                                                         \
  do {                                                                             \
    cudaError_t error = statement;                                                 \
    if (error != cudaSuccess) {                                                    \
      wbLog(ERROR, "Failed to run ", #statement, ": ", cudaGetErrorString(error)); \
      return -1;                                                                   \
    }                                                                              \
  } while (0)

// An overrun of 1 writes past the sum, and one of -1 leaves its last element out.
#ifndef OVERRUN
#define OVERRUN 0
#endif

__global__ void add(const float* a, const float* b, float* sum, int length) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < length + OVERRUN) sum[i] = a[i % length] + b[i % length];
}

int main(int argc, char** argv) {
  wbArg_t args = wbArg_read(argc, argv);
  int length;
  float* a = (float*)wbImport(wbArg_getInputFile(args, 0), &length);
  float* b = (float*)wbImport(wbArg_getInputFile(args, 1), &length);
  std::cout << "The input length is " << length << endl;

  size_t bytes = length * sizeof(float);
  float *deviceA, *deviceB, *deviceSum;
  wbCheck(cudaMalloc((void**)&deviceA, bytes));
  wbCheck(cudaMalloc((void*)&deviceB, bytes));
  wbCheck(cudaMalloc(&deviceSum, bytes));
  wbCheck(cudaMemcpy(deviceA, a, bytes, cudaMemcpyHostToDevice));
  wbCheck(cudaMemcpy(deviceB, b, bytes, cudaMemcpyHostToDevice));

  wbTime_start(Compute, "Adding");
  add<<<ceil(length / 64.0), 64>>>(deviceA, deviceB, deviceSum, length);
  wbCheck(cudaThreadSynchronize());
  wbTime_stop(Compute, "Adding");

  wbCheck(cudaMemcpy(a, deviceSum, bytes, cudaMemcpyDeviceToHost));
  wbSolution(args, a, length);
  for (float* buffer : {deviceA, deviceB, deviceSum}) cudaFree(buffer);
  free(a);
  free(b);
  return 0;
}
