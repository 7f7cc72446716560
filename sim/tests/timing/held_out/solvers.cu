// Small systems, recurrences and grids.
#include "../launches.cuh"

// A thread solves a tridiagonal system of 64 unknowns, in place.
__global__ void eliminate(double* diagonal, double* right, int between_systems, int between_rows) {
  int first = (blockIdx.x * blockDim.x + threadIdx.x) * between_systems;
  for (int i = 1; i < 64; ++i) {
    int at = first + i * between_rows;
    double factor = 1 / (diagonal[at - between_rows] + 4);
    diagonal[at] -= factor;
    right[at] += factor * right[at - between_rows];
  }
}

template <int chains>
__global__ void logistic(const float* starts, float* out, int turns) {
  int i = (blockIdx.x * blockDim.x + threadIdx.x) * chains;
  float x[chains];
  for (int c = 0; c < chains; ++c) x[c] = starts[i + c];
  for (int turn = 0; turn < turns; ++turn) {
    for (int c = 0; c < chains; ++c) x[c] = 3.7f * x[c] * (1 - x[c]);
  }
  for (int c = 0; c < chains; ++c) out[i + c] = x[c];
}

template <class T>
__global__ void cube_roots(const double* in, double* out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  T value = in[i] + 1, root = 1;
  for (int turn = 0; turn < 12; ++turn) root = (2 * root + value / (root * root)) / 3;
  out[i] = root;
}

__global__ void relax_colour(float* grid, int side, int colour) {
  int y = blockIdx.y * blockDim.y + threadIdx.y + 1;
  int x = 2 * (blockIdx.x * blockDim.x + threadIdx.x) + 1 + (y + colour) % 2;
  if (x >= side - 1 || y >= side - 1) return;
  float* at = grid + y * side + x;
  *at = (at[-1] + at[1] + at[-side] + at[side]) / 4;
}

__global__ void running_sums(float* grid, int side, int between_threads, int between_steps) {
  float* at = grid + (blockIdx.x * blockDim.x + threadIdx.x) * between_threads;
  float sum = 0;
  for (int step = 0; step < side; ++step, at += between_steps) *at = sum += *at;
}

// Each thread keeps a small stack in shared memory.
__global__ void stacks(const float* in, float* out, int between_threads, int between_levels) {
  __shared__ float memory[128 * 32];
  float* stack = memory + threadIdx.x * between_threads;
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float value = in[i];
  for (int level = 0; level < 32; ++level) stack[level * between_levels] = value *= 1.01f;
  for (int level = 31; level >= 0; --level) value = value * 0.5f + stack[level * between_levels];
  out[i] = value;
}

void launch_all() {
  const int systems = 1 << 15, n = 64 * systems, side = 2048;
  auto diagonal = fractions<double>(n), right = fractions<double>(n);
  eliminate<<<systems / 128, 128>>>(diagonal, right, 64, 1);
  launched("tridiagonal", "system by system");
  eliminate<<<systems / 128, 128>>>(diagonal, right, 1, systems);
  launched("tridiagonal", "interleaved");

  auto grid = fractions(side * side);
  Array<float> out(n);
  logistic<1><<<512, 32>>>(grid, out, 3000);
  launched("logistic map", "one chain a thread");
  logistic<4><<<128, 32>>>(grid, out, 3000);
  launched("logistic map", "four chains a thread");
  logistic<1><<<16, 1024>>>(grid, out, 3000);
  launched("logistic map", "16 blocks");

  Array<double> roots(n);
  cube_roots<float><<<n / 512, 256>>>(right, roots);
  launched("cube roots", "floats");
  cube_roots<double><<<n / 512, 256>>>(right, roots);
  launched("cube roots", "doubles");

  relax_colour<<<dim3(side / 64, side / 8), dim3(32, 8)>>>(grid, side, 0);
  launched("red and black", "rows of 32");
  relax_colour<<<dim3(side / 2, side / 128), dim3(1, 128)>>>(grid, side, 1);
  launched("red and black", "columns of 128");

  running_sums<<<side / 64, 64>>>(grid, side, 1, side);
  launched("running sums", "down columns");
  running_sums<<<side / 64, 64>>>(grid, side, side, 1);
  launched("running sums", "along rows");

  stacks<<<4096, 128>>>(grid, out, 32, 1);
  launched("stacks", "thread by thread");
  stacks<<<4096, 128>>>(grid, out, 1, 128);
  launched("stacks", "level by level");
}
