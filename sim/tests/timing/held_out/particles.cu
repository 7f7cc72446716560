// Particles: their layout in memory, their forces, and their order.
#include "../launches.cuh"

struct Particle {
  float x, y, z, vx, vy, vz, mass;
};

__global__ void drift_structs(Particle* particles, float step) {
  Particle& mine = particles[blockIdx.x * blockDim.x + threadIdx.x];
  mine.x += step * mine.vx;
  mine.y += step * mine.vy;
  mine.z += step * mine.vz;
}

__global__ void drift_arrays(float* fields, int n, float step) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  for (int axis = 0; axis < 3; ++axis) fields[axis * n + i] += step * fields[(3 + axis) * n + i];
}

template <class T, bool divides>
__global__ void potentials(const float4* charges, T* out, int count) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  T x = T(i % 256) / 256, y = T(i / 256) / 256, sum = 0;
  for (int j = 0; j < count; ++j) {
    float4 charge = charges[j];
    T dx = x - charge.x, dy = y - charge.y, square = dx * dx + dy * dy + charge.z;
    sum += divides ? charge.w / sqrt(square) : charge.w * rsqrt(square);
  }
  out[i] = sum;
}

__global__ void springs(const float* positions, const int* partners, float* forces, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float own = positions[i], force = 0;
  for (int k = 0; k < 6; ++k) force += positions[partners[k * n + i]] - own;
  forces[i] = force;
}

__global__ void bounce(const float* speeds, int* bounces) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, count = 0;
  for (float speed = speeds[i]; speed > 1; speed = speed * 0.97f - 0.001f) ++count;
  bounces[i] = count;
}

__global__ void count_cells(const int* cells, int* sizes, int* places) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  places[i] = atomicAdd(&sizes[cells[i]], 1);
}

void launch_all() {
  const int n = 1 << 21;
  auto fields = fractions(7 * n);
  drift_structs<<<n / 256, 256>>>(fields.as<Particle>(), 0.01f);
  launched("drift", "structs");
  drift_arrays<<<n / 256, 256>>>(fields, n, 0.01f);
  launched("drift", "arrays");

  Array<double> out(n);
  potentials<float, false><<<256, 256>>>(fields.as<float4>(), out.as<float>(), 400);
  launched("potentials", "reciprocal root");
  potentials<float, true><<<256, 256>>>(fields.as<float4>(), out.as<float>(), 400);
  launched("potentials", "division");
  potentials<double, true><<<256, 256>>>(fields.as<float4>(), out.data, 400);
  launched("potentials", "doubles");
  potentials<float, false><<<64, 1024>>>(fields.as<float4>(), out.as<float>(), 400);
  launched("potentials", "few large blocks");

  const int m = n / 2;
  auto near = generate<int>(6 * m, [&](int i) { return (i + random_below(40)) % m; });
  auto far = integers(6 * m, 6 * n);
  springs<<<m / 128, 128>>>(fields, near, out.as<float>(), m);
  launched("springs", "near partners");
  springs<<<m / 128, 128>>>(fields, far, out.as<float>(), m);
  launched("springs", "any partners");

  auto mixed = generate<float>(m, [](int) { return random_below(16) == 0 ? 1e5f : 1.5f; });
  auto sorted = generate<float>(m, [](int i) { return i / 32 % 16 == 0 ? 1e5f : 1.5f; });
  bounce<<<m / 256, 256>>>(mixed, out.as<int>());
  launched("bounces", "mixed");
  bounce<<<m / 256, 256>>>(sorted, out.as<int>());
  launched("bounces", "grouped by warp");

  Array<int> sizes(1 << 18);
  auto few = integers(n, 4096), many = integers(n, 1 << 18);
  count_cells<<<n / 256, 256>>>(few, sizes, out.as<int>());
  launched("4096 cells", "atomics");
  count_cells<<<n / 256, 256>>>(many, sizes, out.as<int>());
  launched("262144 cells", "atomics");
}
