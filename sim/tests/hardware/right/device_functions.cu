// Functors, virtual calls, recursion, lambdas and structs by value, all inside kernels.
#include "../fixture.cuh"

struct Polynomial {
  int coefficients[3];
  __host__ __device__ int operator()(int x) const {
    return coefficients[0] + x * (coefficients[1] + x * coefficients[2]);
  }
};
struct Shape {
  __device__ virtual int corners() const { return 0; }
};
struct Square : Shape {
  __device__ int corners() const override { return 4; }
};

__device__ __noinline__ int fibonacci(int n) {
  return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
}
__device__ __forceinline__ int corners_of(const Shape& shape) {
  return shape.corners();
}

template <class Function>
__global__ void tabulate(int* out, Function function) {
  function.coefficients[0] += threadIdx.x;  // Each thread has its own copy.
  out[threadIdx.x] = function(threadIdx.x);
}

__global__ void mixed(int* out) {
  int digits[4];
#pragma unroll
  for (int i = 0; i < 4; ++i) digits[i] = i * threadIdx.x;
  auto pick = [&](int i) { return digits[i % 4]; };
  Shape circle;
  Square square;
  out[threadIdx.x] = 1000 * fibonacci(threadIdx.x) + 10 * pick(threadIdx.x) +
                     corners_of(threadIdx.x % 2 ? circle : square);
}

int main() {
  DeviceArray<int> out(8);
  Polynomial polynomial{{1, 2, 3}};
  tabulate<<<1, 8>>>(out.data, polynomial);
  print("functor", out);
  SHOW("%d", polynomial(2));
  mixed<<<1, 8>>>(out.data);
  print("mixed", out);
  return 3;  // A program's own status must reach its caller.
}
