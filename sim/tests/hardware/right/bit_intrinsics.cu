// Integer and per-byte intrinsics, on ordinary and extreme values.
#include "../fixture.cuh"

__global__ void bits(unsigned a, unsigned b) {
  unsigned long long wide = static_cast<unsigned long long>(a) << 32 | b;
  printf("a %x, b %x\n", a, b);
  SHOW("%d", __popc(a));
  SHOW("%d", __popcll(wide));
  SHOW("%d", __clz(a));
  SHOW("%d", __clzll(wide));
  SHOW("%d", __ffs(a));
  SHOW("%d", __ffsll(wide));
  SHOW("%x", __brev(a));
  SHOW("%llx", __brevll(wide));
  SHOW("%x", __byte_perm(a, b, 0x7250));
  SHOW("%x", __funnelshift_l(a, b, 40));
  SHOW("%x", __funnelshift_r(a, b, 4));
  SHOW("%x", __funnelshift_lc(a, b, 40));
  SHOW("%x", __funnelshift_rc(a, b, 40));
  SHOW("%x", __mulhi(a, b));
  SHOW("%x", __umulhi(a, b));
  SHOW("%llx", __umul64hi(wide, wide));
  SHOW("%llx", __mul64hi(wide, 77));
  SHOW("%x", __mul24(a, b));
  SHOW("%x", __umul24(a, b));
  SHOW("%x", __sad(a, b, 1));
  SHOW("%x", __usad(a, b, 1));
  SHOW("%x", __hadd(int(a), int(b)));
  SHOW("%x", __rhadd(a, b));
  SHOW("%x", __uhadd(a, b));
}

__global__ void packed(unsigned a, unsigned b) {
  SHOW("%x", __vadd4(a, b));
  SHOW("%x", __vsub4(a, b));
  SHOW("%x", __vaddus4(a, b));
  SHOW("%x", __vaddss4(a, b));
  SHOW("%x", __vsubus4(a, b));
  SHOW("%x", __vavgu4(a, b));
  SHOW("%x", __vabsdiffu4(a, b));
  SHOW("%x", __vsadu4(a, b));
  SHOW("%x", __vminu4(a, b));
  SHOW("%x", __vmaxs4(a, b));
  SHOW("%x", __vcmpgtu4(a, b));
  SHOW("%x", __vcmpeq4(a, b));
  SHOW("%x", __vadd2(a, b));
  SHOW("%x", __vaddus2(a, b));
  SHOW("%x", __vmins2(a, b));
  SHOW("%x", __vmaxu2(a, b));
  SHOW("%u", __dp4a(a, b, 5u));
  SHOW("%d", __dp4a(int(a), int(b), 5));
  SHOW("%u", __dp2a_lo(a, b, 5u));
  SHOW("%u", __dp2a_hi(a, b, 5u));
}

int main() {
  const unsigned pairs[][2] = {{0, 0}, {0x12f47f80, 0x9a347fc1}, {0xffffffff, 0x80000000}};
  for (auto [a, b] : pairs) {
    bits<<<1, 1>>>(a, b);
    packed<<<1, 1>>>(a, b);
    cudaDeviceSynchronize();
  }
}
