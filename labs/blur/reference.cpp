#include "reference.hpp"

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

wb::Image reference_blur(const wb::Image& image, int radius) {
  const std::size_t reach = radius;
  const std::size_t channels = image.channels;
  const std::size_t row_samples = image.width * channels;
  const auto window = [reach](std::size_t centre, std::size_t length) {
    return std::pair(centre - std::min(centre, reach), std::min(centre + reach + 1, length));
  };

  wb::Image blurred = image;
  std::vector<std::uint64_t> column_sums(row_samples);  // of the rows from `top` up to `bottom`
  std::vector<std::uint64_t> sums_before(row_samples + channels);
  std::size_t top = 0;
  std::size_t bottom = 0;
  for (std::size_t y = 0; y < image.height; ++y) {
    const auto [first_row, end_row] = window(y, image.height);
    for (; bottom < end_row; ++bottom) {
      const std::uint8_t* row = &image.samples[bottom * row_samples];
      for (std::size_t i = 0; i < row_samples; ++i) column_sums[i] += row[i];
    }
    for (; top < first_row; ++top) {
      const std::uint8_t* row = &image.samples[top * row_samples];
      for (std::size_t i = 0; i < row_samples; ++i) column_sums[i] -= row[i];
    }
    for (std::size_t i = 0; i < row_samples; ++i) {
      sums_before[i + channels] = sums_before[i] + column_sums[i];
    }
    std::uint8_t* sample = &blurred.samples[y * row_samples];
    for (std::size_t x = 0; x < image.width; ++x) {
      const auto [left, right] = window(x, image.width);
      const std::uint64_t pixels = (right - left) * (bottom - top);
      for (std::size_t c = 0; c < channels; ++c) {
        *sample++ = (sums_before[right * channels + c] - sums_before[left * channels + c]) / pixels;
      }
    }
  }
  return blurred;
}

wb::Comparison compare_interior(const wb::Image& expected, const wb::Image& result, int radius) {
  const std::size_t border = radius;
  if (std::min(expected.width, expected.height) <= 2 * border) {
    return {false, "no window lies wholly in the image, so there is nothing to compare", {}};
  }
  // The border is copied from `expected`, so that a difference is reported at its true place.
  wb::Image judged = expected;
  for (std::size_t y = border; y < expected.height - border; ++y) {
    const std::size_t first = (y * expected.width + border) * expected.channels;
    const std::size_t count = (expected.width - 2 * border) * expected.channels;
    std::copy_n(&result.samples.at(first), count, &judged.samples[first]);
  }
  return wb::compare(expected, std::move(judged));
}
