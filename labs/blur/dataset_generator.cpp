#include <climits>
#include <string>
#include <utility>

#include <wb/dataset.hpp>

#include "reference.hpp"

namespace {

using wb::CaseUse;

struct Size {
  std::size_t width;
  std::size_t height;
  std::size_t channels = 3;
};

// Ramps, checks and rings, another in each channel, so that a shifted window or a swapped channel
// shows. On flat white the mean is a whole number, which inexact division misses; elsewhere grain
// makes every sample count.
wb::Image test_card(Size size, wb::Random& random) {
  constexpr std::size_t brightest_pattern = 224;
  constexpr std::uint32_t grain_levels = 32;
  const std::size_t check_side = random.integer(3, 9);
  const std::size_t ring_area = random.integer(20, 60);

  wb::Image image{size.width, size.height, size.channels, {}};
  image.samples.resize(size.width * size.height * size.channels);
  std::uint8_t* sample = image.samples.data();
  for (std::size_t y = 0; y < size.height; ++y) {
    for (std::size_t x = 0; x < size.width; ++x) {
      const bool is_white = 3 * x > 2 * size.width && 2 * y < size.height;
      const std::size_t patterns[] = {
          brightest_pattern * (x + 2 * y) / (size.width + 2 * size.height),
          brightest_pattern * ((x / check_side + y / check_side) % 2),
          (x * x + y * y) / ring_area % brightest_pattern,
      };
      std::uint32_t grain = random.bits();
      for (std::size_t channel = 0; channel < size.channels; ++channel, grain /= grain_levels) {
        *sample++ = is_white ? UINT8_MAX : patterns[channel % 3] + grain % grain_levels;
      }
    }
  }
  return image;
}

wb::Case blurred(std::string name, CaseUse use, Size size, int radius,
                 std::vector<std::string> steps = {}) {
  const auto make = [=](wb::Random& random) {
    wb::Image image = test_card(size, random);
    wb::Dataset dataset{{}, reference_blur(image, radius)};
    dataset.inputs.emplace_back(std::move(image));
    return dataset;
  };
  return {std::move(name), use, make, {"--radius", std::to_string(radius)}, {}, std::move(steps)};
}

wb::Case timed(Size size, int radius, std::vector<std::string> steps = {}) {
  const std::string series = std::to_string(size.width) + "x" + std::to_string(size.height);
  wb::Case benchmark = blurred(series + "_r" + std::to_string(radius), CaseUse::benchmark, size,
                               radius, std::move(steps));
  benchmark.series = series;
  benchmark.size = {static_cast<double>(radius), "radius"};
  return benchmark;
}

}  // namespace

std::vector<wb::Case> wb::lab_cases() {
  // Steps 4c to 4e take only windows that fit their strips, and 4e at most four channels.
  const std::vector<std::string> from_step_3{"3_", "4_", "4b_", "5_"};
  const std::vector<std::string> from_step_4{"4_", "4b_", "5_"};
  return {
      blurred("1x1", CaseUse::committed, {1, 1}, 1),
      blurred("31x7", CaseUse::committed, {31, 7}, 1),
      blurred("32x16", CaseUse::committed, {32, 16}, 3),
      blurred("33x17", CaseUse::committed, {33, 17}, 2),
      blurred("one_column", CaseUse::committed, {1, 70}, 4),
      blurred("one_row", CaseUse::committed, {70, 1}, 4),
      blurred("radius_0", CaseUse::committed, {19, 9}, 0),
      blurred("radius_past_the_image", CaseUse::committed, {13, 11}, 20),
      blurred("radius_int_max", CaseUse::committed, {13, 11}, INT_MAX, from_step_3),
      blurred("grey", CaseUse::committed, {45, 23, 1}, 5),
      blurred("2_channels", CaseUse::committed, {21, 10, 2}, 2),
      blurred("4_channels", CaseUse::committed, {21, 10, 4}, 3),
      blurred("5_channels", CaseUse::committed, {21, 10, 5}, 2,
              {"1_", "2_", "3_", "4_", "4b_", "4c_", "4d_", "5_"}),
      blurred("128x32_r10", CaseUse::generated, {128, 32}, 10),
      blurred("large_halo", CaseUse::generated, {70, 67, 1}, 35),
      blurred("wide", CaseUse::generated, {4501, 5}, 3),
      blurred("tall", CaseUse::generated, {1, 65'537, 1}, 2),
      // Whole windows lie in the white part, where a column's sum just fits 16 bits.
      blurred("radius_127", CaseUse::generated, {775, 515, 2}, 127, {"4_", "4e_", "5_"}),
      blurred("widest_window", CaseUse::generated, {530, 5, 4}, 127, {"4b_", "4c_", "4d_"}),
      blurred("radius_128", CaseUse::generated, {270, 260, 1}, 128, from_step_4),
      scale_model(6, blurred("simulated_1601x1201_r4", CaseUse::estimated, {1601, 1201}, 4)),
      timed({8192, 8192}, 2),
      timed({8192, 8192}, 8),
      timed({8192, 8192}, 32),
      timed({8192, 8192}, 127, {"3_", "4_", "4b_", "4c_", "4d_", "5_"}),
      timed({8192, 8192}, 512, from_step_3),
      timed({8192, 8192}, 9000, from_step_4),  // every sum passes 32 bits
      timed({4001, 3001}, 4),
      timed({5, 2'200'000}, 2),  // more than 65535 tiles of 32 rows
      timed({2'200'000, 5}, 2),
  };
}
