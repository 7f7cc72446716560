// Two warps, whose threads own twelve samples each. One kernel serves any of 1 to 4 channels.
#include "blur.hpp"

constexpr int threads = 64, run = 12, held = threads * run, band = 32;

static __global__ void by_runs(const std::uint8_t* in, std::uint8_t* out, Shape s, int radius,
                               int halo, int strips) {
  __shared__ unsigned prefix[held], first_warps[4];
  const int left = blockIdx.x % strips * (held - 2 * halo), top = blockIdx.x / strips * band;
  const int lane = threadIdx.x % 32, mine = left - halo + threadIdx.x * run;
  unsigned sums[run] = {};
  const auto add_row = [&](int y, int sign) {
#pragma unroll
    for (int i = 0; i < run; i += 4) {
      if (mine + i < 0 || mine + i >= s.pitch) continue;
      const unsigned word = *reinterpret_cast<const unsigned*>(in + s.offset(0, y, 0) + mine + i);
#pragma unroll
      for (int byte = 0; byte < 4; ++byte) sums[i + byte] += sign * (word >> 8 * byte & 255);
    }
  };
  Range rows{max(top - radius, 0), max(top - radius, 0)};
  for (int y = top; y < min(top + band, s.height); ++y) {
    while (rows.end < window(y, radius, s.height).end) add_row(rows.end++, 1);
    while (rows.first < y - radius) add_row(rows.first++, -1);
    for (int c = 0; c < s.channels; ++c) {
      unsigned own = 0;
#pragma unroll
      for (int i = 0; i < run; ++i) own += i % s.channels == c ? sums[i] : 0;
      unsigned total = own;
      for (int far = 1; far < 32; far *= 2) {
        const unsigned earlier = __shfl_up_sync(~0U, total, far);
        if (lane >= far) total += earlier;
      }
      if (threadIdx.x == 31) first_warps[c] = total;
      __syncthreads();
      total += (threadIdx.x < 32 ? 0 : first_warps[c]) - own;
#pragma unroll
      for (int i = 0; i < run; ++i) {
        if (i % s.channels == c) prefix[threadIdx.x * run + i] = total += sums[i];
      }
    }
    __syncthreads();
    for (int i = halo + threadIdx.x; i < held - halo; i += threads) {
      const int sample = left - halo + i;
      if (sample >= s.row_samples()) break;
      out[s.offset(0, y, 0) + sample] =
          (prefix[i + radius * s.channels] - prefix[i - (radius + 1) * s.channels]) /
          (rows.size() * window(sample / s.channels, radius, s.width).size());
    }
  }
}

static void blur(const std::uint8_t* in, std::uint8_t* out, Shape s, int radius, void*) {
  const int halo = wb::round_up((radius + 1) * s.channels, 4);
  const int strips = divide_up(s.row_samples(), held - 2 * halo);
  by_runs<<<strips * divide_up(s.height, band), threads>>>(in, out, s, radius, halo, strips);
}

WB_STEP(Blur{blur});
