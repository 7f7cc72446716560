// nvcc rounds a * b + c once, which shows in the last bits and where terms cancel.
#include "../fixture.cuh"

__global__ void cancel(float a, float b, float c, double x, double y, double z) {
  SHOW("%a", a * b + c);
  SHOW("%a", x * y + z);
}

__global__ void dot(const float* a, const float* b, int size) {
  float sum = 0;
  for (int i = 0; i < size; ++i) sum += a[i] * b[i];
  SHOW("%a", sum);
}

int main() {
  cancel<<<1, 1>>>(0.1f, 10.0f, -1.0f, 0.1, 10.0, -1.0);
  std::vector<float> a = scrambled<float>(200), b = a;
  for (float& value : a) value = (value - 50) / 7;
  for (float& value : b) value = 1 / (value + 3);
  DeviceArray<float> device_a(a), device_b(b);
  dot<<<1, 1>>>(device_a.data, device_b.data, 200);
  cudaDeviceSynchronize();
}
