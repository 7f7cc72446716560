// Shared loads and stores of each width, with and without conflicts. Each line names one launch.
#include "../fixture.cuh"

constexpr int blocks = 16, elements = 1088;

// Runs of `group` lanes share an element; the pattern repeats after `period` elements.
struct Pattern {
  int stride, group = 1, period = 32, lanes = 32;
  __device__ int element() const { return threadIdx.x / group % period * stride; }
};

template <class T>
__global__ void load(T* out, T value, Pattern pattern) {
  __shared__ T tile[elements];
#pragma unroll 1
  for (int i = threadIdx.x; i < elements; i += 32) tile[i] = value;
  __syncthreads();
  if (threadIdx.x < pattern.lanes) out[blockIdx.x * 32 + threadIdx.x] = tile[pattern.element()];
}

template <class T>
__global__ void store(T* out, T value, Pattern pattern) {
  __shared__ T tile[elements];
  if (threadIdx.x < pattern.lanes) tile[pattern.element()] = value;
  __syncthreads();
  if (threadIdx.x == 0) out[blockIdx.x] = tile[pattern.stride];
}

template <class T>
void measure(std::vector<Pattern> loads, std::vector<Pattern> stores) {
  DeviceArray<T> out(blocks * 32);
  for (Pattern pattern : loads) {
    printf("load %zu bytes, stride %d, group %d, period %d, %d lanes\n", sizeof(T), pattern.stride,
           pattern.group, pattern.period, pattern.lanes);
    load<<<blocks, 32>>>(out.data, T{}, pattern);
  }
  for (Pattern pattern : stores) {
    printf("store %zu bytes, stride %d, %d lanes\n", sizeof(T), pattern.stride, pattern.lanes);
    store<<<blocks, 32>>>(out.data, T{}, pattern);
  }
}

int main() {
  measure<char>({{1}, {8}}, {{1}, {32}});
  measure<float>({{0}, {1}, {2}, {3}, {32}, {33}, {32, 8}, {8, 1, 32, 10}},
                 {{1}, {2}, {32}, {33}, {8, 1, 32, 10}});
  measure<double>(
      {{0}, {1}, {2}, {3}, {16}, {1, 2}, {2, 2}, {16, 16}, {1, 1, 16}, {16, 1, 2}, {2, 1, 32, 16}},
      {{1}, {2}, {16}, {17}, {2, 1, 32, 16}});
  measure<float4>({{0},
                   {1},
                   {2},
                   {3},
                   {8},
                   {1, 2},
                   {2, 2},
                   {8, 4},
                   {8, 8},
                   {8, 16},
                   {1, 1, 8},
                   {2, 1, 16},
                   {8, 1, 2},
                   {2, 1, 32, 8}},
                  {{1}, {2}, {8}, {9}, {2, 1, 32, 8}});
}
