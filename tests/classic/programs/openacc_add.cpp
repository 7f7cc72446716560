#include <wb.h>

#if !defined(_OPENACC) && !defined(__clang__)
#error The pragma below would be ignored.
#endif

int main(int argc, char** argv) {
  const wbArg_t args = wbArg_read(argc, argv);
  int length = 0;
  auto* const sum = static_cast<float*>(wbImport(wbArg_getInputFile(args, 0), &length));
  auto* const other = static_cast<float*>(wbImport(wbArg_getInputFile(args, 1), &length));
#pragma acc parallel loop copy(sum [0:length]) copyin(other [0:length])
  for (int i = 0; i < length; ++i) sum[i] += other[i];
  wbSolution(args, sum, length);
}
