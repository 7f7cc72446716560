#include "reference.hpp"

#include <gmock/gmock.h>

#include <climits>
#include <cstdlib>

#include <wb/random.hpp>

namespace {

using testing::ElementsAre;
using testing::HasSubstr;

wb::Image noise(std::size_t width, std::size_t height, std::size_t channels) {
  return {width, height, channels,
          wb::Random(1).values<std::uint8_t>(width * height * channels, 0, UINT8_MAX)};
}

// Asks of every pair of pixels whether the one lies in the other's window.
wb::Image by_definition(const wb::Image& image, int radius) {
  const int width = image.width;
  const int pixels = width * image.height;
  wb::Image blurred = image;
  for (std::size_t sample = 0; sample < image.samples.size(); ++sample) {
    const int centre = sample / image.channels;
    int sum = 0;
    int count = 0;
    for (int other = 0; other < pixels; ++other) {
      if (std::abs(other % width - centre % width) > radius) continue;
      if (std::abs(other / width - centre / width) > radius) continue;
      sum += image.samples[other * image.channels + sample % image.channels];
      ++count;
    }
    blurred.samples[sample] = count == 0 ? 0 : sum / count;
  }
  return blurred;
}

TEST(BlurReference, GivesTheHandoutsExample) {
  const wb::Image image{3, 2, 1, {10, 20, 60, 0, 5, 255}};
  EXPECT_THAT(reference_blur(image, 1).samples, ElementsAre(8, 58, 85, 8, 58, 85));
}

TEST(BlurReference, AgreesWithTheDefinition) {
  for (const wb::Image& image : {noise(1, 1, 3), noise(1, 9, 1), noise(9, 1, 2), noise(12, 7, 3),
                                 noise(6, 13, 5), noise(16, 16, 1)}) {
    for (const int radius : {0, 1, 2, 5, 6, 11, 12, 13, 100, INT_MAX}) {
      EXPECT_EQ(reference_blur(image, radius).samples, by_definition(image, radius).samples)
          << image.width << "x" << image.height << " at radius " << radius;
    }
  }
}

TEST(BlurReference, KeepsASumPast32Bits) {
  constexpr std::size_t side = 4200;
  static_assert(side * side * UINT8_MAX > UINT32_MAX);
  wb::Image white{side, side, 1, std::vector<std::uint8_t>(side * side, UINT8_MAX)};
  white.samples.front() = 0;
  EXPECT_TRUE(reference_blur(white, INT_MAX).samples ==
              std::vector<std::uint8_t>(side * side, UINT8_MAX - 1));
}

TEST(BlurPeer, MayDifferOnlyWhereAWindowCrossesTheBorder) {
  const wb::Image expected = noise(8, 7, 3);
  for (std::size_t sample = 0; sample < expected.samples.size(); ++sample) {
    const std::size_t x = sample / 3 % 8;
    const std::size_t y = sample / 3 / 8;
    wb::Image result = expected;
    result.samples[sample] ^= 1;
    EXPECT_EQ(compare_interior(expected, result, 2).matches, x < 2 || x > 5 || y < 2 || y > 4);
  }
}

TEST(BlurPeer, DoesNotPassWhenNothingCanBeCompared) {
  const wb::Image image = noise(8, 4, 3);
  const wb::Comparison comparison = compare_interior(image, image, 2);
  EXPECT_FALSE(comparison.matches);
  EXPECT_THAT(comparison.summary, HasSubstr("nothing to compare"));
}

}  // namespace
