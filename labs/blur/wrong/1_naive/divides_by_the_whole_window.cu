// Leaves pixels beyond the border out of the sum but not out of the count, which darkens the edge.
#include "blur.hpp"

static __global__ void darken_edges(const std::uint8_t* input, std::uint8_t* output, Shape shape,
                                    int radius) {
  const int x = blockIdx.x % shape.width;
  const int y = blockIdx.x / shape.width;
  const Range across = window(x, radius, shape.width);
  const Range down = window(y, radius, shape.height);
  std::uint64_t sum = 0;
  for (int i = 0; i < across.size() * down.size(); ++i) {
    sum += input[shape.offset(across.first + i % across.size(), down.first + i / across.size(),
                              threadIdx.x)];
  }
  const std::uint64_t side = 2 * std::uint64_t(radius) + 1;
  output[shape.offset(x, y, threadIdx.x)] = sum / (side * side);
}

WB_STEP(Blur{[](const std::uint8_t* input, std::uint8_t* output, Shape shape, int radius, void*) {
  darken_edges<<<shape.width * shape.height, shape.channels>>>(input, output, shape, radius);
}});
