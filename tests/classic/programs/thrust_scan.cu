// Takes Thrust's vectors from wb.h, and includes more of Thrust after it.
#include <wb.h>

#include <thrust/scan.h>

int main(int argc, char** argv) {
  wbArg_t args = wbArg_read(argc, argv);
  int length;
  float* values = (float*)wbImport(wbArg_getInputFile(args, 0), &length);
  thrust::device_vector<float> sums(values, values + length);
  thrust::inclusive_scan(sums.begin(), sums.end(), sums.begin());
  thrust::copy(sums.begin(), sums.end(), values);
  wbSolution(args, values, length);
}
