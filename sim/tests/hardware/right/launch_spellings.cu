// Launches as people write them: in macros and templates, through pointers, with conversions.
#include "../fixture.cuh"

#define LAUNCH(kernel, ...) kernel<<<1, 4>>>(__VA_ARGS__)

__global__ void add(int* out, int amount = 1) {
  out[blockIdx.x * blockDim.x + threadIdx.x] += amount;
}
__global__ void add_optional(int* out, const int* extra) {
  out[threadIdx.x] += extra ? *extra : 100;
}
__global__ void overloaded(int* out, int) {
  out[threadIdx.x] += 1000;
}
__global__ void overloaded(int* out, float) {
  out[threadIdx.x] += 2000;
}

namespace lab {
template <class T, int factor = 2>
__global__ void __launch_bounds__(128) scale(T* __restrict__ out) {
  out[threadIdx.x] *= factor;
}
}  // namespace lab

template <class T>
void scale_twice(T* out) {
  lab::scale<<<1, 2>>>(out);
  ::lab::scale<T, (8 >> 1) - 1><<<1, 3>>>(out);
}

int main() {
  DeviceArray<int> out(8);
  dim3 blockDim(4), gridDim(2);
  add<<<gridDim, blockDim>>>(out.data);
  add<<<ceil(7 / 4.0), min(4, 9), 0, 0>>>(out.data, 2.9);
  print("defaults and conversions", out);
  LAUNCH(add, out.data, 10);
  LAUNCH(add_optional, out.data, NULL);
  print("macro", out);
  overloaded<<<1, 1>>>(out.data, 1);
  overloaded<<<1, 2>>>(out.data, 1.0f);
  scale_twice(out.data);
  print("overloads and templates", out);

  void (*table[])(int*, int) = {add, overloaded};
  int calls = 0;
  table[0]<<<1, (16 >> 1)>>>(out.data, ++calls);
  if (calls == 1)
    (*table[1])<<<dim3{1, 1}, dim3(8)>>>(out.data, calls++);
  else
    add<<<1, 1>>>(out.data);
  void* arguments[] = {&out.data, &calls};
  cudaLaunchKernel((const void*)add, dim3(2), dim3(3), arguments, 0, nullptr);
  print("pointers", out);
  printf("%d calls, and <<<this>>> is only text\n", calls);
}
