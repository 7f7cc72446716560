// Conversion intrinsics in each rounding mode, with ties and values out of range.
#include "../fixture.cuh"

__global__ void from_float(float x) {
  printf("%g: int %d %d %d %d, unsigned %u %u, long long %lld %lld %llu\n", x, __float2int_rn(x),
         __float2int_rz(x), __float2int_ru(x), __float2int_rd(x), __float2uint_rn(x),
         __float2uint_rz(x), __float2ll_rn(x), __float2ll_rd(x), __float2ull_rz(x));
  printf("  from double %d %d %u %lld\n", __double2int_rn(x), __double2int_rd(x),
         __double2uint_rz(x), __double2ll_ru(x));
}

__global__ void to_float(int i, double d) {
  printf("%.9g %.9g %.9g %.9g\n", __int2float_rn(i), __int2float_rz(i), __int2float_ru(i),
         __int2float_rd(i));
  printf("%.9g %.9g %.9g\n", __uint2float_rn(i), __uint2float_rz(i), __ll2float_rn(i * 1001LL));
  printf("%.9g %.9g %.9g %.9g\n", __double2float_rn(d), __double2float_rz(d), __double2float_ru(d),
         __double2float_rd(d));
  printf("%x %x %llx %x %x\n", __float_as_int(d), __float_as_uint(-d), __double_as_longlong(d),
         __double2hiint(d), __double2loint(d));
  printf("%.9g %.17g %.17g\n", __uint_as_float(0x40490fdb), __hiloint2double(0x40000000, i),
         __longlong_as_double(0x3ff8LL << 48));
}

int main() {
  for (float x : {2.5f, 3.5f, -2.5f, -0.3f, 3e9f, -3e9f, 1e30f, -INFINITY, NAN}) {
    from_float<<<1, 1>>>(x);
    cudaDeviceSynchronize();
  }
  to_float<<<1, 1>>>(16777219, 0.1);
  cudaDeviceSynchronize();
  to_float<<<1, 1>>>(-16777217, -1.0 / 3);
  cudaDeviceSynchronize();
}
