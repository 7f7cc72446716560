// C++ leaves a cast out of range undefined; a GPU saturates, and programs come to rely on it.
#include "../fixture.cuh"

__global__ void cast(const float* in, int* as_int, unsigned* as_unsigned) {
  as_int[threadIdx.x] = static_cast<int>(in[threadIdx.x]);
  as_unsigned[threadIdx.x] = static_cast<unsigned>(in[threadIdx.x]);
}

int main() {
  DeviceArray<float> in(std::vector<float>{1.9f, -1.9f, 3e9f, -3e9f, 5e9f, INFINITY, NAN});
  DeviceArray<int> as_int(in.size);
  DeviceArray<unsigned> as_unsigned(in.size);
  cast<<<1, in.size>>>(in.data, as_int.data, as_unsigned.data);
  print("int", as_int);
  print("unsigned", as_unsigned);
}
