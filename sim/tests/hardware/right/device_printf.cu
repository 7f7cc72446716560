// Formats, the return value, a passing assert, and when the text appears among the host's.
#include <cassert>

#include "../fixture.cuh"

__global__ void formats(int number, double real) {
  assert(number == -42);
  printf("[%d] [%6d] [%-6d] [%+06d] [%u] [%#x] [%o]\n", number, number, number, -number, number,
         255, 8);
  printf("[%f] [%8.2f] [%e] [%G] [%c] [%s] [%.3s] [%%]\n", real, real, real, real * 1e-9, 'w',
         "warp", "bench");
  printf("[%lld] [%lu] [%hd]\n", -(1LL << 40), sizeof(double), static_cast<short>(number));
  int result = printf("%d %d\n", 1000, 2000);
  printf("printf returned %d\n", result);
}

__global__ void take_turns() {
  for (int turn = blockDim.x - 1; turn >= 0; turn -= 21) {
    if (threadIdx.x == turn) printf("thread %d\n", turn);
    __syncthreads();
  }
}

__global__ void one_warp() {
  printf("lane %d\n", threadIdx.x);
}

int main() {
  formats<<<1, 1>>>(-42, 3.14159);
  printf("the host goes first\n");
  cudaDeviceSynchronize();
  take_turns<<<1, 64>>>();
  cudaDeviceSynchronize();
  one_warp<<<1, 4>>>();
  cudaDeviceSynchronize();
  printf("and last\n");
}
