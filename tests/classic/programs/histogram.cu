// The gpuTK spellings, an integer result, and bins that only wb.h's cudaMalloc clears.
#include <gputk.h>

const int binCount = 16;

__global__ void countValues(const unsigned* values, unsigned* bins, int length) {
  for (int i = threadIdx.x; i < length; i += blockDim.x) atomicAdd(&bins[values[i]], 1);
}

int main(int argc, char** argv) {
  gpuTKArg_t args = gpuTKArg_read(argc, argv);
  int length;
  unsigned* values = (unsigned*)gpuTKImport(gpuTKArg_getInputFile(args, 0), &length, "Integer");
  unsigned bins[binCount];

  unsigned *deviceValues, *deviceBins;
  cudaMalloc(&deviceBins, sizeof bins);
  cudaMemset(deviceBins, 0x55, sizeof bins);  // a GPU hands the same memory out again
  cudaMalloc(&deviceValues, length * sizeof(unsigned));
  cudaFree(deviceBins);
  cudaMalloc(&deviceBins, sizeof bins);
  cudaMemcpy(deviceValues, values, length * sizeof(unsigned), cudaMemcpyHostToDevice);
  countValues<<<1, 64>>>(deviceValues, deviceBins, length);
  cudaMemcpy(bins, deviceBins, sizeof bins, cudaMemcpyDeviceToHost);
  gpuTKSolution(args, bins, binCount);
  cudaFree(deviceValues);
  cudaFree(deviceBins);
}
