// One buffer is freed twice.
#include "../fixture.cuh"

int main() {
  int* values;
  cudaMalloc(&values, 32 * sizeof(int));
  cudaFree(values);
  cudaFree(values);  // fault: free
}
