// Votes, matches and reductions in a warp, and the barriers that count.
#include "../fixture.cuh"

constexpr unsigned whole_warp = 0xffffffff;

__global__ void vote(long long* out, int variant) {
  int lane = threadIdx.x;
  int value = lane * 7 % 11 - 4;
  unsigned half = lane < 16 ? 0xffff : 0xffff0000;
  int agree = 0;
  long long result = -1;
  switch (variant) {
    case 0:
      result = __ballot_sync(whole_warp, value > 0);
      break;
    case 1:
      result = __ballot_sync(half, value);
      break;
    case 2:
      result = __any_sync(half, lane == 20) + 10 * __all_sync(half, lane != 20);
      break;
    case 3:
      result = __uni_sync(half, lane > 20);
      break;
    case 4:
      result = __match_any_sync(whole_warp, value);
      break;
    case 5:
      result = __match_all_sync(half, lane / 20, &agree);
      break;
    case 6:
      result = __reduce_add_sync(whole_warp, value);
      break;
    case 7:
      result = __reduce_min_sync(half, value + lane);
      break;
    case 8:
      result = __reduce_max_sync(whole_warp, static_cast<unsigned>(value));
      break;
    case 9:
      result = __reduce_and_sync(half, lane + 64u) + 1000 * __reduce_or_sync(half, lane + 0u);
      break;
    case 10:
      if (lane < 7) result = __reduce_xor_sync(0x7f, lane * 5u);
      break;
    case 11:
      result = __syncthreads_count(value > 0);
      break;
    case 12:
      result = !!__syncthreads_and(lane < 31) + 10 * !!__syncthreads_or(lane == 31);
      break;
  }
  out[lane] = result + agree;
}

__global__ void partial_warp(unsigned* out) {
  out[threadIdx.x] = __ballot_sync(whole_warp, 1) & __activemask();
}

int main() {
  DeviceArray<long long> out(32);
  for (int variant = 0; variant <= 12; ++variant) {
    vote<<<1, 32>>>(out.data, variant);
    printf("%d ", variant);
    print("lanes", out);
  }
  DeviceArray<unsigned> masks(37);
  partial_warp<<<1, 37>>>(masks.data);
  print("partial warp", masks);
}
