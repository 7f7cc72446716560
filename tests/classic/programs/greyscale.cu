// Images in and out.
#include "wb.h"

__global__ void toGrey(const float* colour, float* grey, int pixels) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < pixels)
    grey[i] = 0.21f * colour[3 * i] + 0.71f * colour[3 * i + 1] + 0.07f * colour[3 * i + 2];
}

int main(int argc, char** argv) {
  wbArg_t args = wbArg_read(argc, argv);
  wbImage_t colour = wbImport(wbArg_getInputFile(args, 0));
  wbImage_t grey = wbImage_new(wbImage_getWidth(colour), wbImage_getHeight(colour), 1);
  int pixels = wbImage_getWidth(grey) * wbImage_getHeight(grey);
  size_t bytes = pixels * sizeof(float);

  float *deviceColour, *deviceGrey;
  cudaMalloc(&deviceColour, 3 * bytes);
  cudaMalloc(&deviceGrey, bytes);
  cudaMemcpy(deviceColour, wbImage_getData(colour), 3 * bytes, cudaMemcpyHostToDevice);
  toGrey<<<(pixels + 255) / 256, 256>>>(deviceColour, deviceGrey, pixels);
  cudaMemcpy(wbImage_getData(grey), deviceGrey, bytes, cudaMemcpyDeviceToHost);
  wbSolution(args, grey);
  cudaFree(deviceColour);
  cudaFree(deviceGrey);
  wbImage_delete(colour);
  wbImage_delete(grey);
}
