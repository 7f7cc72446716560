// A buffer is never freed.
#include "../fixture.cuh"

int main() {
  int* values;
  cudaMalloc(&values, 100 * sizeof(int));  // warning: leak
  SHOW("%d", cudaMemset(values, 0, 100 * sizeof(int)));
}
