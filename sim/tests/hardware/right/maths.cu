// Exact functions in full; the others to fewer digits than their error bounds allow.
#include "../fixture.cuh"

__global__ void exact(float x, float nan) {
  SHOW("%.9g", sqrtf(x));
  SHOW("%.9g", 1 / x);
  SHOW("%.9g", fmodf(-7.75f, x));
  SHOW("%g", floorf(-x));
  SHOW("%g", ceilf(x));
  SHOW("%g", truncf(-x));
  SHOW("%g", roundf(x));
  SHOW("%g", rintf(x));
  SHOW("%ld", lroundf(-x));
  SHOW("%g", copysignf(x, -0.0f));
  SHOW("%g", ldexpf(x, 4));
  SHOW("%g", fminf(x, nan));
  SHOW("%g", fmaxf(nan, x));
  SHOW("%g", min(x, nan));
  SHOW("%g", max(nan, x));
  SHOW("%g", min(x, 1.5));
  SHOW("%u", min(-1, 3u));
  SHOW("%lld", max(-1LL, 1LL << 40));
  SHOW("%g", abs(-x));
  SHOW("%g", __saturatef(x));
  SHOW("%g", __saturatef(nan));
  SHOW("%d", isnan(nan) && isinf(x * 3e38f) && isfinite(x) && signbit(-x));
  SHOW("%.9g", nextafterf(x, 3.0f));
  SHOW("%.9g", x * 1e-40f);
}

__global__ void approximate(float x, double y) {
  SHOW("%.4g", expf(x));
  SHOW("%.4g", exp2f(x));
  SHOW("%.4g", exp10f(x));
  SHOW("%.4g", logf(x));
  SHOW("%.4g", log2f(x));
  SHOW("%.4g", log1pf(x));
  SHOW("%.4g", powf(x, 2.5f));
  SHOW("%.4g", sinf(x));
  SHOW("%.4g", cosf(x));
  SHOW("%.4g", tanhf(x));
  SHOW("%.4g", atan2f(x, -2.0f));
  SHOW("%.4g", erff(x));
  SHOW("%.4g", rsqrtf(x));
  SHOW("%.4g", cbrtf(x));
  SHOW("%.4g", hypotf(x, 2.0f));
  SHOW("%.4g", sinpif(x));
  SHOW("%.4g", cospif(x));
  SHOW("%.4g", normcdff(x));
  SHOW("%.4g", norm3df(x, 1.0f, 2.0f));
  SHOW("%.3g", __expf(x));
  SHOW("%.3g", __logf(x));
  SHOW("%.3g", __log2f(x));
  SHOW("%.3g", __sinf(x));
  SHOW("%.3g", __cosf(x));
  SHOW("%.3g", __powf(x, 2.5f));
  SHOW("%.3g", __fdividef(2.0f, x));
  SHOW("%.12g", exp(y));
  SHOW("%.12g", log(y));
  SHOW("%.12g", sin(y));
  SHOW("%.12g", pow(y, 3));
  SHOW("%.12g", rsqrt(y));
  float sine, cosine;
  sincosf(x, &sine, &cosine);
  printf("sincosf %.4g %.4g\n", sine, cosine);
  __sincosf(x, &sine, &cosine);
  printf("__sincosf %.3g %.3g\n", sine, cosine);
}

int main() {
  exact<<<1, 1>>>(2.5f, nanf(""));
  cudaDeviceSynchronize();
  approximate<<<1, 1>>>(0.7f, 0.7);
  cudaDeviceSynchronize();
}
