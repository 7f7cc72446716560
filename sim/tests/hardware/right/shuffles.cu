// The four shuffles with widths, partial masks and wide types. Each prints one row of lanes.
#include "../fixture.cuh"

constexpr unsigned whole_warp = 0xffffffff;

__global__ void shuffle(long long* out, int variant) {
  int lane = threadIdx.x;
  int value = 100 + lane;
  long long result = -1;
  switch (variant) {
    case 0:
      result = __shfl_sync(whole_warp, value, 5);
      break;
    case 1:
      result = __shfl_sync(whole_warp, value, 11, 8);
      break;
    case 2:
      result = __shfl_sync(whole_warp, value, lane - 1);
      break;
    case 3:
      result = __shfl_up_sync(whole_warp, value, 3);
      break;
    case 4:
      result = __shfl_up_sync(whole_warp, value, 3, 8);
      break;
    case 5:
      result = __shfl_down_sync(whole_warp, value, 5);
      break;
    case 6:
      result = __shfl_down_sync(whole_warp, value, 2, 4);
      break;
    case 7:
      result = __shfl_xor_sync(whole_warp, value, 21);
      break;
    case 8:
      result = __shfl_xor_sync(whole_warp, value, 9, 8);
      break;
    case 9:
      result = 4 * __shfl_xor_sync(whole_warp, value / 4.0f, 1);
      break;
    case 10:
      result = 1e10 * __shfl_down_sync(whole_warp, value / 4.0, 1, 16);
      break;
    case 11:
      result = __shfl_up_sync(whole_warp, (1LL << 40) * lane + lane, lane % 3);
      break;
    case 12:
      if (lane % 2) result = __shfl_xor_sync(0xaaaaaaaa, value, 2);
      break;
    case 13:
      result = __shfl_sync(lane < 16 ? 0xffff : 0xffff0000, value, 3, 16);
      break;
    case 14:  // Lanes may meet at two different calls.
      if (lane < 10) {
        result = __shfl_sync(whole_warp, value, 31);
      } else {
        result = 2 * __shfl_sync(whole_warp, -value, 0);
      }
  }
  out[lane] = result;
}

int main() {
  DeviceArray<long long> out(32);
  for (int variant = 0; variant <= 14; ++variant) {
    shuffle<<<1, 32>>>(out.data, variant);
    printf("%d ", variant);
    print("lanes", out);
  }
}
