// The far corners of the maths library, against mpmath; the C++ overloads, cuComplex.h and DPX.
#include <cuComplex.h>
#include <math_constants.h>
#include <nvtx3/nvToolsExt.h>

#include <cassert>
#include <cmath>
#include <type_traits>

template <class Real>
__host__ __device__ bool near(Real value, double expected) {
  return fabs(value / expected - 1) < (sizeof(Real) == 4 ? 2e-6 : 1e-11);
}

__global__ void special(float half, double y, float huge) {
  assert(isnan(__powf(-6 * half, 2)) && __fdividef(half, huge) == 0);
  assert(near(erfcxf(40 * half), 0.028174348741051319) &&
         near(erfcx(1e3 * y), 0.0011283769103507188));
  assert(near(erfinv(1e-20 * y), 4.4311346272637901e-21) &&
         near(erfinv(-1.998 * y), -2.3267537655135245));
  assert(near(erfcinv(1e-200 * y), 21.390973377975327));
  assert(near(normcdfinv(y / 50), -2.3263478740408411) &&
         near(normcdf(-20 * y), 7.6198530241605261e-24));
  assert(near(cyl_bessel_i1(-y), -0.25789430539089632) &&
         near(cyl_bessel_i0f(half), 1.0634833707413235));
  assert(near(jn(3, y), 0.0025637299945872441) && near(y1f(half), -1.4714723926702431));
  assert(near(lgamma(y), 0.57236494292470009) && near(tgammaf(half), 1.772453850905516));
  assert(near(rcbrtf(half), 1.2599210498948732) && near(rnorm4d(y, 1, 2, 3), 0.26490647141300876));
  assert(near(__exp10f(half), 3.1622776601683793) && near(__tanf(half), 0.54630248984379051));
  assert(cospi(y) == 0 && near(atanf(2 * half), CUDART_PIO4));
  int exponent, quotient;
  float whole;
  assert(frexpf(24 * half, &exponent) == 0.75f && exponent == 4);
  assert(remquof(23 * half, 2, &quotient) == -half && quotient == 6);
  assert(modff(-5 * half, &whole) == -half && whole == -2);
  assert(llrintf(huge) == LLONG_MAX && llround(5 * y) == 3 && ilogbf(huge) == 127);
}

__global__ void overloads(float four, int three) {
  static_assert(std::is_same_v<decltype(std::exp(four) + rsqrt(four) + erf(four)), float>);
  static_assert(std::is_same_v<decltype(std::sqrt(three)), double>);
  assert(std::pow(four, three) == 64 && std::log2(four) == 2 && std::hypot(four, 3.0f) == 5);
  assert(std::isfinite(four) && std::abs(-three) == 3 && std::fmax(four, 4.5f) == 4.5);
}

__global__ void complex_numbers(cuFloatComplex a, cuDoubleComplex huge) {
  const cuFloatComplex product = cuCfmaf(a, cuConjf(a), cuCsubf(a, make_cuComplex(1, 1)));
  const cuDoubleComplex quotient = cuCdiv(cuComplexFloatToDouble(a), huge);
  assert(product.x == 27 && product.y == 3 && near(quotient.x, -1e-200) &&
         near(quotient.y, 2e-200));
  assert(near(cuCabs(huge), sqrt(5.0) * 1e200));
}

__global__ void dynamic_programming(unsigned a, unsigned b, unsigned c) {
  assert(__vimax3_s32(a, b, c) == c && __vimin3_u32(a, b, c) == b && __vimin_s32_relu(a, b) == 0);
  assert(__vimax3_s16x2(a, b, c) == 0x12347ffe && __vimin_s16x2_relu(a, b) == 3);
  assert(__viaddmax_s32(b, c, a) == b + c && __viaddmin_u16x2(a, b, c) == 0x12348001);
  bool high, low, first;
  assert(__vibmax_s16x2(a, b, &high, &low) == 0x00057ffe && !high && low);
  assert(__vibmin_u32(a, b, &first) == b && !first);
}

int main() {
  assert(near(rsqrtf(2), CUDART_SQRT_HALF) && near(sinpi(0.25), CUDART_SQRT_HALF) &&
         max(1, 2) == 2);
  nvtxRangePushA("kernels");
  special<<<1, 1>>>(0.5f, 0.5, 2e38f);
  overloads<<<1, 1>>>(4, 3);
  complex_numbers<<<1, 1>>>(make_cuComplex(3, 4), make_cuDoubleComplex(1e200, -2e200));
  dynamic_programming<<<1, 1>>>(0x80017ffe, 0x00050003, 0x1234ff00);
  nvtxRangePop();
  return cudaDeviceSynchronize();
}
