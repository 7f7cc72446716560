// Half precision, bfloat16 and the 8-bit floats over many operands. The device must agree with the
// host, and the host with the checksum that CUDA 13.0's own headers give.
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp8.h>

#include <cassert>

#include "../fixture.cuh"

constexpr int cases = 2048, operations = 98;

struct Results {
  unsigned* next;

  __host__ __device__ void add(unsigned long long bits) { *next++ = bits ^ bits >> 32; }
  template <class T>
  __host__ __device__ void operator()(T value) {
    add(value);
  }
  __host__ __device__ void operator()(float value) {
    unsigned bits;
    memcpy(&bits, &value, sizeof bits);
    add(value != value ? 1 : bits);
  }
  __host__ __device__ void operator()(half value) { (*this)(__half2float(value)); }
  __host__ __device__ void operator()(nv_bfloat16 value) { (*this)(__bfloat162float(value)); }
  __host__ __device__ void operator()(half2 pair) { both(pair); }
  __host__ __device__ void operator()(nv_bfloat162 pair) { both(pair); }
  __host__ __device__ void operator()(float2 pair) { both(pair); }
  template <class Pair>
  __host__ __device__ void both(Pair pair) {
    (*this)(pair.x);
    const unsigned low = *--next;
    (*this)(pair.y);
    next[-1] = next[-1] * 31 + low;
  }
  template <class... T>
  __host__ __device__ void all(T... values) {
    ((*this)(values), ...);
  }
};

__host__ __device__ unsigned mixed(unsigned seed) {
  seed = (seed ^ seed >> 15) * 0x9e3779b1U;
  return seed ^ seed >> 13;
}

// The first cases pair off zeros, infinities, NaN and extremes; then come neighbours of 1.
__host__ __device__ unsigned short operand(int index, int which, unsigned one, unsigned infinity) {
  const unsigned special[] = {0, 0x8000, infinity, infinity | 0x8000, 0x7fff, 1, infinity - 1, one};
  if (index < 512) return special[index >> 3 * which & 7];
  const unsigned random = mixed(index * 3 + which);
  return index % 2 ? random : one + random % 1024 - 512 + (random >> 16 & 0x8000);
}

template <class T, class Pair>
__host__ __device__ void on_either_side(Results& out, T a, T b, T c, unsigned random) {
  const Pair p(a, b), q(c, a);
  T counter = a;
  counter++;
  counter *= b;
  out.all(a + b, a - b, __hmul_rn(a, b), -a, __habs(a), counter, __hadd_sat(a, b),
          __hmul_sat(a, b));
  out.all(__hmax(a, b), __hmin(a, b), __hmax_nan(__habs(a), __habs(b)), __hmin2(p, q), __hisinf(a),
          __hisnan2(p));
  out.all(a == b, a != b, a < b, a >= b, __hne(a, b), __hequ(a, b), __hltu(a, b), p == q, p != q);
  out.all(p + q, p * q, __hsub2_sat(p, q), __hgt2(p, q), __hle2_mask(p, q), __lowhigh2highlow(p));
  out.all(int(a), unsigned(a), short(a), (unsigned char)a, (long long)a, bool(a), __high2float(p));
  out.all(T(int(random) >> random % 32), T(1ULL * random << random % 32), T(float(a) * 1.2345678));
}

__host__ __device__ void conversions(Results& out, int index) {
  const half h = __ushort_as_half(operand(index, 0, 0x3c00, 0x7c00));
  const nv_bfloat16 g = __ushort_as_bfloat16(operand(index, 0, 0x3f80, 0x7f80));
  const float x = __half2float(h) * 1.0009f, y = __bfloat162float(g) * 1.003f;
  out.all(__float2half(x), __float2half_rz(x), __float2half_ru(x), __float2half_rd(y));
  out.all(__float2bfloat16(y), __float2bfloat16_rz(y), __float2bfloat16_ru(x), half(g),
          nv_bfloat16(h));
  out.all(__int2half_rd(int(mixed(index)) >> 14), __uint2bfloat16_rn(mixed(index)));
  out.all(__floats2half2_rn(x, y), __bfloat1622float2(__float2bfloat162_rn(x)));
  out.all(__nv_fp8_e4m3(x).__x, __nv_fp8_e5m2(h).__x, float(__nv_fp8_e4m3(g)));
  out.all(__nv_fp8x2_e5m2(make_float2(x, y)).operator float2(),
          __nv_fp8x4_e4m3(make_float4(x, y, -x, 1)).__x);
  out.all(
      half(__nv_cvt_fp8_to_halfraw(__nv_cvt_float_to_fp8(x, __NV_NOSAT, __NV_E4M3), __NV_E4M3)));
  out.all(half(__nv_cvt_fp8_to_halfraw(index, __NV_E5M2)));
}

__host__ __device__ void evaluate(int index, unsigned* results) {
  Results out{results + index * operations};
  half h[3];
  nv_bfloat16 g[3];
  for (int i = 0; i < 3; ++i) {
    h[i] = __ushort_as_half(operand(index, i, 0x3c00, 0x7c00));
    g[i] = __ushort_as_bfloat16(operand(index, i, 0x3f80, 0x7f80));
  }
  on_either_side<half, half2>(out, h[0], h[1], h[2], mixed(index));
  on_either_side<nv_bfloat16, nv_bfloat162>(out, g[0], g[1], g[2], mixed(index));
  conversions(out, index);
  assert(out.next == results + (index + 1) * operations);
}

__global__ void evaluate_all(unsigned* results) {
  evaluate(blockIdx.x * blockDim.x + threadIdx.x, results);
}

template <class T, class Pair>
__global__ void device_only(T* sums, T two, T last_place) {
  const T one = 1, lane = threadIdx.x % 32;
  assert(hexp2(two) == T(4) && hlog2(two) == one && hrcp(two) == T(0.5) &&
         hsqrt(two) == T(M_SQRT2));
  assert(h2exp(Pair(one, two)) == Pair(T(M_E), T(M_E * M_E)) && hcos(two) == T(cos(2.0)));
  assert(hrint(T(2.5)) == two && hfloor(-one / two) == -one);
  // The product alone would round to 1.
  assert(__hfma(one + last_place, one - last_place, -one) == -last_place * last_place);
  assert(__hfma2_relu(Pair(two, two), Pair(two, -two), Pair(one, one)) == Pair(T(5), T(0)));
  assert(__hcmadd(Pair(one, two), Pair(two, one), Pair(one, one)) == Pair(one, T(6)));
  assert(__shfl_xor_sync(~0U, Pair(two, lane), 1).y == T(threadIdx.x % 32 ^ 1));
  atomicAdd(sums + 1, T(0.5f));
  atomicAdd(reinterpret_cast<Pair*>(sums + 2), Pair(one, -two));
}

template <class T, class Pair>
void check_device_only(float last_place) {
  DeviceArray<T> sums(4);
  device_only<T, Pair><<<1, 64>>>(sums.data, T(2), T(last_place));
  assert(sums.to_host() == (std::vector<T>{0, 32, 64, -128}));
}

int main() {
  std::vector<unsigned> on_host(cases * operations);
  for (int index = 0; index < cases; ++index) evaluate(index, on_host.data());
  unsigned checksum = 0;
  for (unsigned result : on_host) checksum = mixed(checksum + result);
  assert(checksum == 0x77ae1f3a);

  DeviceArray<unsigned> results(on_host.size());
  evaluate_all<<<cases / 128, 128>>>(results.data);
  const std::vector<unsigned> on_device = results.to_host();
  for (size_t i = 0; i < on_host.size(); ++i) {
    if (on_device[i] == on_host[i]) continue;
    printf("operation %zu of case %zu gives %x, and %x on the host\n", i % operations,
           i / operations, on_device[i], on_host[i]);
    return 1;
  }
  check_device_only<half, half2>(0x1p-10f);
  check_device_only<nv_bfloat16, nv_bfloat162>(0x1p-7f);
}
