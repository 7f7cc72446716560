// One step of a dependent chain for each pipe. `a` and `b` are unknown to the compiler, and no two
// steps can be merged into one. `results` is what a step yields a thread.
#pragma once

struct Fp32 {
  static constexpr int results = 1;
  float x;
  __device__ void step(unsigned a, unsigned b) {
    x = fmaf(x, __uint_as_float(a), __uint_as_float(b));
  }
};

struct Fp64 {
  static constexpr int results = 1;
  double x;
  __device__ void step(unsigned a, unsigned b) {
    x = fma(x, __hiloint2double(a, b), __hiloint2double(b, a));
  }
};

// A pair of halves counts as one result.
struct Half2 {
  static constexpr int results = 1;
  unsigned x;
  __device__ void step(unsigned a, unsigned b) {
    asm("fma.rn.f16x2 %0, %0, %1, %2;" : "+r"(x) : "r"(a), "r"(b));
  }
};

// No additions here, since the compiler would hand half of them to the multiplier.
struct Integer {
  static constexpr int results = 2;
  unsigned x;
  __device__ void step(unsigned a, unsigned b) { x = max(x ^ a, b); }
};

struct IntegerMultiply {
  static constexpr int results = 1;
  unsigned x;
  __device__ void step(unsigned a, unsigned) { x = x * x + a; }
};

struct Special {
  static constexpr int results = 1;
  float x;
  __device__ void step(unsigned, unsigned) { asm("rsqrt.approx.ftz.f32 %0, %0;" : "+f"(x)); }
};

struct Conversion {
  static constexpr int results = 1;
  float x;
  __device__ void step(unsigned, unsigned) { x = __int_as_float(__float2int_rn(x)); }
};

struct Shuffle {
  static constexpr int results = 1;
  unsigned x;
  __device__ void step(unsigned a, unsigned) { x = __shfl_xor_sync(~0u, x, a); }
};

// For mma.sync, `results` is a thread's share of the multiply-adds. Turing has only smaller shapes,
// and takes several instructions for a step.
struct TensorF16 {
  static constexpr int results = 16 * 8 * 16 / 32;
  float x, y, z, w;
  __device__ void step(unsigned a, unsigned b) {
#if __CUDA_ARCH__ >= 800
    asm volatile(
        "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 "
        "{%0,%1,%2,%3}, {%4,%4,%4,%4}, {%5,%5}, {%0,%1,%2,%3};"
        : "+f"(x), "+f"(y), "+f"(z), "+f"(w)
        : "r"(a), "r"(b));
#else
    for (int part = 0; part < 2; ++part) {
      asm volatile(
          "mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32 "
          "{%0,%1,%2,%3}, {%4,%4}, {%5}, {%0,%1,%2,%3};"
          : "+f"(x), "+f"(y), "+f"(z), "+f"(w)
          : "r"(a), "r"(b));
    }
#endif
  }
};

struct TensorInt8 {
  static constexpr int results = 16 * 8 * 32 / 32;
  int x, y, z, w;
  __device__ void step(unsigned a, unsigned b) {
#if __CUDA_ARCH__ >= 800
    asm volatile(
        "mma.sync.aligned.m16n8k32.row.col.s32.s8.s8.s32 "
        "{%0,%1,%2,%3}, {%4,%4,%4,%4}, {%5,%5}, {%0,%1,%2,%3};"
        : "+r"(x), "+r"(y), "+r"(z), "+r"(w)
        : "r"(a), "r"(b));
#else
    for (int part = 0; part < 4; ++part) {
      asm volatile("mma.sync.aligned.m8n8k16.row.col.s32.s8.s8.s32 {%0,%1}, {%2}, {%3}, {%0,%1};"
                   : "+r"(x), "+r"(y)
                   : "r"(a), "r"(b));
    }
#endif
  }
};

// The last two exist from compute capability 8.0 on.
struct TensorTf32 {
  static constexpr int results = 16 * 8 * 8 / 32;
  float x, y, z, w;
  __device__ void step([[maybe_unused]] unsigned a, [[maybe_unused]] unsigned b) {
#if __CUDA_ARCH__ >= 800
    asm volatile(
        "mma.sync.aligned.m16n8k8.row.col.f32.tf32.tf32.f32 "
        "{%0,%1,%2,%3}, {%4,%4,%4,%4}, {%5,%5}, {%0,%1,%2,%3};"
        : "+f"(x), "+f"(y), "+f"(z), "+f"(w)
        : "r"(a), "r"(b));
#endif
  }
};

struct TensorF64 {
  static constexpr int results = 8 * 8 * 4 / 32;
  double x, y;
  __device__ void step([[maybe_unused]] unsigned a, [[maybe_unused]] unsigned b) {
#if __CUDA_ARCH__ >= 800
    asm volatile("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0,%1}, {%2}, {%3}, {%0,%1};"
                 : "+d"(x), "+d"(y)
                 : "d"(__hiloint2double(a, b)), "d"(__hiloint2double(b, a)));
#endif
  }
};

// From compute capability 9.0 on, only this larger shape reaches the full rate.
struct WideTensorF64 {
  static constexpr int results = 16 * 8 * 4 / 32;
  double x, y, z, w;
  __device__ void step([[maybe_unused]] unsigned a, [[maybe_unused]] unsigned b) {
#if __CUDA_ARCH__ >= 900
    asm volatile(
        "mma.sync.aligned.m16n8k4.row.col.f64.f64.f64.f64 {%0,%1,%2,%3}, {%4,%4}, {%5}, "
        "{%0,%1,%2,%3};"
        : "+d"(x), "+d"(y), "+d"(z), "+d"(w)
        : "d"(__hiloint2double(a, b)), "d"(__hiloint2double(b, a)));
#endif
  }
};
