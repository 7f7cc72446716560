// Arithmetic in each rounding mode. The _rn forms are never fused.
#include "../fixture.cuh"

#define EACH_MODE(name, ...)                                                     \
  printf(#name " %a %a %a %a\n", name##_rn(__VA_ARGS__), name##_rz(__VA_ARGS__), \
         name##_ru(__VA_ARGS__), name##_rd(__VA_ARGS__))

__global__ void round_each_way(float a, float b, double c, double d) {
  EACH_MODE(__fadd, a, b);
  EACH_MODE(__fsub, a, b);
  EACH_MODE(__fmul, a, b);
  EACH_MODE(__fdiv, a, b);
  EACH_MODE(__fmaf, a, b, a);
  EACH_MODE(__frcp, b);
  EACH_MODE(__fsqrt, a);
  EACH_MODE(__dadd, c, d);
  EACH_MODE(__dmul, c, d);
  EACH_MODE(__ddiv, c, d);
  EACH_MODE(__fma, c, d, c);
  SHOW("%a", __fadd_rn(__fmul_rn(a, b), 0.77f));
  SHOW("%a", fmaf(a, b, 0.77f));
}

int main() {
  round_each_way<<<1, 1>>>(0.1f, -7.7f, 0.1, -7.7);
  cudaDeviceSynchronize();
}
