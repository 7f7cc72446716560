// Takes the mean of the rows' means. Each was rounded down, so some results are a level too low.
#include "blur.hpp"

static __global__ void average_lines(const std::uint8_t* from, std::uint8_t* to, Shape shape,
                                     int radius, bool along_rows) {
  const int x = blockIdx.x % shape.width;
  const int y = blockIdx.x / shape.width;
  const Range line = along_rows ? window(x, radius, shape.width) : window(y, radius, shape.height);
  unsigned sum = 0;
  for (int i = line.first; i < line.end; ++i) {
    sum += from[shape.offset(along_rows ? i : x, along_rows ? y : i, threadIdx.x)];
  }
  to[shape.offset(x, y, threadIdx.x)] = sum / line.size();
}

static void blur(const std::uint8_t* input, std::uint8_t* output, Shape shape, int radius,
                 void* scratch) {
  auto* means = static_cast<std::uint8_t*>(scratch);
  const unsigned pixels = shape.width * shape.height;
  average_lines<<<pixels, shape.channels>>>(input, means, shape, radius, true);
  average_lines<<<pixels, shape.channels>>>(means, output, shape, radius, false);
}

WB_STEP(Blur{blur, [](Shape shape, int) { return shape.offset(0, shape.height, 0); }});
