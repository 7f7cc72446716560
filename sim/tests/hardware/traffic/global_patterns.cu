// Patterns of global loads and stores. Each line of output names one launch.
#include "../fixture.cuh"

constexpr int blocks = 8, threads = 128, size = blocks * threads;

struct Particle {
  float x, y, z;
};

__device__ int global_index() {
  return blockIdx.x * blockDim.x + threadIdx.x;
}

template <class T>
__global__ void gather(const T* in, T* out, int stride, int offset) {
  out[global_index()] = in[global_index() * stride + offset];
}

__global__ void scatter(float* out, int stride, int offset) {
  out[global_index() * stride + offset] = 1;
}
__global__ void one_field(const Particle* in, float* out) {
  out[global_index()] = in[global_index()].y;
}
__global__ void indirect(const int* __restrict__ index, const float* __restrict__ in, float* out) {
  out[global_index()] = __ldg(&in[index[global_index()] * 3]);
}

__global__ void repeated_load(const float* in, float* out) {
  int i = global_index();
  out[i] = in[i] * in[i] + in[i];
}

__global__ void sum_components(const float4* in, float* out) {
  float4 four = in[global_index()];
  out[global_index()] = four.x + four.y + four.z + four.w;
}

__global__ void branch(const float* in, float* out, int period) {
  int i = global_index();
  if (i / period % 2) {
    out[i] = in[i];
  } else {
    out[i + size] = in[2 * i] + in[2 * i + size];
  }
}

__global__ void uneven_loop(const float* in, float* out) {
  int i = global_index();
  float sum = 0;
#pragma unroll 1
  for (int k = 0; k < i % 7; ++k) sum += in[k * size + i];
  out[i] = sum;
}

__global__ void grid_stride(const float* in, float* out, int count) {
  for (int i = global_index(); i < count; i += gridDim.x * blockDim.x) out[i] += in[i];
}

__global__ void own_chunk(const float* in, float* out, int chunk) {
  float sum = 0;
  for (int k = 0; k < chunk; ++k) sum += in[global_index() * chunk + k];
  out[global_index()] = sum;
}

template <class T>
void measure_gather(const char* type, int stride, int offset) {
  DeviceArray<T> in(size * stride + offset + 1), out(size);
  printf("gather %s, stride %d, offset %d\n", type, stride, offset);
  gather<<<blocks, threads>>>(in.data, out.data, stride, offset);
}

int main() {
  for (int stride : {0, 1, 2, 3, 32}) measure_gather<float>("float", stride, 0);
  for (int offset : {1, 8}) measure_gather<float>("float", 1, offset);
  measure_gather<char>("char", 1, 0);
  measure_gather<char>("char", 3, 1);
  measure_gather<short>("short", 1, 0);
  measure_gather<uchar3>("uchar3", 1, 0);
  measure_gather<uchar4>("uchar4", 1, 0);
  measure_gather<double>("double", 1, 0);
  measure_gather<double>("double", 0, 0);
  measure_gather<float2>("float2", 1, 1);
  measure_gather<float4>("float4", 1, 0);
  measure_gather<float4>("float4", 2, 0);
  measure_gather<float4>("float4", 0, 0);
  measure_gather<Particle>("struct of three floats", 1, 0);

  DeviceArray<float> in(16 * size), out(16 * size);
  DeviceArray<int> index(scrambled<int>(size));
  for (int stride : {1, 2, 9}) {
    printf("scatter, stride %d, offset 3\n", stride);
    scatter<<<blocks, threads>>>(out.data, stride, 3);
  }
  for (int period : {1, 16, 32}) {
    printf("branch every %d threads\n", period);
    branch<<<blocks, threads>>>(in.data, out.data, period);
  }
  puts("blocks of 50 threads");
  gather<<<blocks, 50>>>(in.data, out.data, 1, 0);
  puts("one field of a struct");
  one_field<<<blocks, threads>>>(reinterpret_cast<Particle*>(in.data), out.data);
  puts("indirect, read-only");
  indirect<<<blocks, threads>>>(index.data, in.data, out.data);
  puts("one element named three times");
  repeated_load<<<blocks, threads>>>(in.data, out.data);
  puts("components of a float4");
  sum_components<<<blocks, threads>>>(reinterpret_cast<float4*>(in.data), out.data);
  puts("uneven loop");
  uneven_loop<<<blocks, threads>>>(in.data, out.data);
  puts("grid-stride loop");
  grid_stride<<<blocks, threads>>>(in.data, out.data, 10007);
  puts("a chunk for each thread");
  own_chunk<<<blocks, threads>>>(in.data, out.data, 12);
}
