// Many threads update few or many totals.
#include "../launches.cuh"

constexpr int clusters = 16;

__global__ void centroids_global(const float2* points, const int* labels, float* sums, int* sizes) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, label = labels[i];
  atomicAdd(&sums[2 * label], points[i].x);
  atomicAdd(&sums[2 * label + 1], points[i].y);
  atomicAdd(&sizes[label], 1);
}

__global__ void centroids_shared(const float2* points, const int* labels, float* sums, int* sizes,
                                 int n) {
  __shared__ float my_sums[2 * clusters];
  __shared__ int my_sizes[clusters];
  int t = threadIdx.x;
  if (t < 2 * clusters) my_sums[t] = 0;
  if (t < clusters) my_sizes[t] = 0;
  __syncthreads();
  for (int i = blockIdx.x * blockDim.x + t; i < n; i += gridDim.x * blockDim.x) {
    int label = labels[i];
    atomicAdd(&my_sums[2 * label], points[i].x);
    atomicAdd(&my_sums[2 * label + 1], points[i].y);
    atomicAdd(&my_sizes[label], 1);
  }
  __syncthreads();
  if (t < 2 * clusters) atomicAdd(&sums[t], my_sums[t]);
  if (t < clusters) atomicAdd(&sizes[t], my_sizes[t]);
}

template <class T>
__global__ void deposit(const float2* points, T* grid, int cells) {
  float2 point = points[blockIdx.x * blockDim.x + threadIdx.x];
  float x = point.x * (cells - 1), y = point.y * (cells - 1);
  int column = x, row = y;
  T right = x - column, down = y - row;
  T* corner = grid + row * cells + column;
  atomicAdd(corner, (1 - right) * (1 - down));
  atomicAdd(corner + 1, right * (1 - down));
  atomicAdd(corner + cells, (1 - right) * down);
  atomicAdd(corner + cells + 1, right * down);
}

__global__ void insert_keys(const int* keys, int* table, unsigned mask) {
  int key = keys[blockIdx.x * blockDim.x + threadIdx.x] + 1;
  for (unsigned slot = key * 2654435761u >> 8;; ++slot) {
    int found = atomicCAS(&table[slot & mask], 0, key);
    if (found == 0 || found == key) return;
  }
}

__global__ void largest_global(const int* values, int* largest) {
  atomicMax(largest, values[blockIdx.x * blockDim.x + threadIdx.x]);
}

__global__ void largest_shared(const int* values, int* largest) {
  __shared__ int mine;
  if (threadIdx.x == 0) mine = 0;
  __syncthreads();
  atomicMax(&mine, values[blockIdx.x * blockDim.x + threadIdx.x]);
  __syncthreads();
  if (threadIdx.x == 0) atomicMax(largest, mine);
}

__global__ void column_totals_by_element(const float* matrix, float* totals) {
  atomicAdd(&totals[threadIdx.x], matrix[blockIdx.x * blockDim.x + threadIdx.x]);
}

__global__ void column_totals_by_strip(const float* matrix, float* totals, int strip) {
  float sum = 0;
  for (int row = blockIdx.x * strip; row < (blockIdx.x + 1) * strip; ++row) {
    sum += matrix[row * blockDim.x + threadIdx.x];
  }
  atomicAdd(&totals[threadIdx.x], sum);
}

constexpr int angles = 32, distances = 128;

template <bool privatised>
__global__ void hough(const float2* points, int* votes) {
  __shared__ int mine[angles * distances];
  if (privatised) {
    for (int i = threadIdx.x; i < angles * distances; i += blockDim.x) mine[i] = 0;
    __syncthreads();
  }
  float2 point = points[blockIdx.x * blockDim.x + threadIdx.x];
  for (int angle = 0; angle < angles; ++angle) {
    float theta = angle * (3.14159265f / angles);
    int distance = (point.x * __cosf(theta) + point.y * __sinf(theta) + 1.5f) * (distances / 3);
    atomicAdd((privatised ? mine : votes) + angle * distances + distance, 1);
  }
  if (privatised) {
    __syncthreads();
    for (int i = threadIdx.x; i < angles * distances; i += blockDim.x) {
      if (mine[i] > 0) atomicAdd(&votes[i], mine[i]);
    }
  }
}

void launch_all() {
  const int n = 1 << 20;
  auto coordinates = fractions(4 * n);
  const float2* points = coordinates.as<float2>();
  auto labels = integers(n, clusters);
  Array<float> sums(1024 * 1024);
  Array<int> counts(angles * distances);
  centroids_global<<<n / 256, 256>>>(points, labels, sums, counts);
  launched("centroids", "global");
  centroids_shared<<<n / 256, 256>>>(points, labels, sums, counts, n);
  launched("centroids", "shared");
  centroids_shared<<<264, 256>>>(points, labels, sums, counts, n);
  launched("centroids", "shared and coarsened");

  Array<double> fine_grid(1024 * 1024);
  deposit<<<n / 256, 256>>>(points, sums.data, 1024);
  launched("deposit on 1024 by 1024", "float");
  deposit<<<n / 256, 256>>>(points, fine_grid.data, 1024);
  launched("deposit on 1024 by 1024", "double");
  deposit<<<n / 256, 256>>>(points, sums.data, 32);
  launched("deposit on 32 by 32", "float");

  auto keys = integers(2 * n, 1 << 30);
  Array<int> table(4 * n);
  insert_keys<<<2 * n / 256, 256>>>(keys, table, 4 * n - 1);
  launched("hash table", "linear probing");
  largest_global<<<2 * n / 512, 512>>>(keys, counts);
  launched("largest", "global");
  largest_shared<<<2 * n / 512, 512>>>(keys, counts);
  launched("largest", "shared");

  const int columns = 128, rows = 4 * n / columns;
  column_totals_by_element<<<rows, columns>>>(coordinates, sums);
  launched("column totals", "atomic an element");
  column_totals_by_strip<<<rows / 32, columns>>>(coordinates, sums, 32);
  launched("column totals", "atomic a strip");

  Array<int> votes(angles * distances);
  hough<false><<<256, 512>>>(points, votes);
  launched("hough", "global");
  hough<true><<<256, 512>>>(points, votes);
  launched("hough", "shared");
}
