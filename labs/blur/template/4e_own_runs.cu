// Step 4e: a lane owns a run of neighbouring samples. Their column sums can then stay in its
// registers, and it adds them up alone, so that one scan of the warp serves a whole row.
#include <wb/error.hpp>
#include <wb/kernel.cuh>

#include "blur.hpp"

namespace {

using wb::warp_threads;
using wb::whole_warp;

constexpr int word_samples = 4;
constexpr int lane_samples = 24;  // whole words, and whole pixels of 1 to 4 channels
constexpr int warp_samples = warp_threads * lane_samples;
constexpr int widest_halo = warp_samples / 3;

// A warp's samples are a halo, its strip, and a halo. A halo is a window's reach and one pixel.
__host__ __device__ int halo_samples(Shape shape, int radius) {
  return wb::round_up((radius + 1) * shape.channels, word_samples);
}
__host__ __device__ int strip_samples(Shape shape, int radius) {
  return warp_samples - 2 * halo_samples(shape, radius);
}
__host__ __device__ int band_rows(int radius) {
  return 16 + radius;
}

// The sum of `own` over this lane and those before it.
__device__ unsigned scan_warp(unsigned own) {
  //@@ As in step 4c.
  WB_TODO();
}

// Adds the row `entering` to the lane's column sums, and subtracts the row `leaving`. Its run
// begins at sample `first`, which may be negative. What lies outside the image counts as zeros.
__device__ void slide(unsigned (&column_sums)[lane_samples], const std::uint8_t* input, Shape shape,
                      int first, int entering, int leaving) {
  //@@ As in step 4d, for the lane's own words. Unroll the loop, or the sums leave the registers.
  WB_TODO();
}

// Each of the warp's samples gets the column sums of its channel, added up as far as itself.
template <int channels>
__device__ void store_prefix_sums(const unsigned (&column_sums)[lane_samples],
                                  unsigned* prefix_sums) {
  //@@ For each channel, add up the lane's own sums. Scan those totals to learn what comes before
  //@@ this lane, and add on from there.
  WB_TODO();
}

// A block is one warp, so threadIdx.x is the lane.
template <int channels>
__global__ void blur_runs(const std::uint8_t* input, std::uint8_t* output, Shape shape,
                          int radius) {
  __shared__ __align__(16) unsigned prefix_sums[warp_samples];
  const int width = strip_samples(shape, radius);
  const int strips = divide_up(shape.row_samples(), width);
  const int left = blockIdx.x % strips * width;
  const int top = blockIdx.x / strips * band_rows(radius);
  const Range strip{left, min(left + width, shape.row_samples())};
  const Range band{top, min(top + band_rows(radius), shape.height)};
  const int warp_first = left - halo_samples(shape, radius);
  const int lane_first = warp_first + threadIdx.x * lane_samples;
  unsigned column_sums[lane_samples] = {};

  //@@ As in step 4d. To write a row, store its prefix sums. Then the lanes take the strip's samples
  //@@ in turn: a window's sum is the difference of two prefix sums.
  WB_TODO();
}

void blur(const std::uint8_t* input, std::uint8_t* output, Shape shape, int radius, void*) {
  if (shape.channels > 4 || radius >= widest_halo / shape.channels) {
    throw wb::Unavailable("it takes up to 4 channels, and small radii; steps 4b and 5 take any");
  }
  const decltype(&blur_runs<1>) kernels[] = {blur_runs<1>, blur_runs<2>, blur_runs<3>,
                                             blur_runs<4>};
  const auto kernel = kernels[shape.channels - 1];
  const unsigned blocks = divide_up(shape.row_samples(), strip_samples(shape, radius)) *
                          divide_up(shape.height, band_rows(radius));
  kernel<<<blocks, warp_threads>>>(input, output, shape, radius);
}

}  // namespace

WB_STEP(Blur{blur});
