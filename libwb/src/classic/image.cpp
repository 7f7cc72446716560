#include "image.hpp"

#include <cmath>

#include "c_arrays.hpp"
#include "tolerance.hpp"
#include "wb/classic/messages.h"
#include "wb/files.hpp"

namespace wb_classic {
namespace {

std::span<const float> samples_of(const st_wbImage_t& image) {
  return view<float>(image.data, image.height, image.width * image.channels);
}

std::size_t sample_count(int width, int height, int channels) {
  if (width < 0 || height < 0 || channels < 0 || 1.0 * width * height * channels > INT_MAX) {
    give_up(
        fmt::format("An image cannot have {} x {} pixels of {} channels: the limit is {} samples.",
                    width, height, channels, INT_MAX));
  }
  return static_cast<std::size_t>(width) * height * channels;
}

}  // namespace

wbImage_t read_image(const char* file) {
  const wb::FloatImage image = wb::read_float_image(file);
  to_int(image.samples.size(), file);
  return wbImage_new(static_cast<int>(image.width), static_cast<int>(image.height),
                     static_cast<int>(image.channels), allocate_copy(image.samples));
}

wb::Image to_levels(const st_wbImage_t& image) {
  const std::span<const float> samples = samples_of(image);
  std::vector<std::uint8_t> levels(samples.size());
  std::ranges::transform(samples, levels.begin(), [](float sample) {
    return std::isnan(sample) ? 0 : std::lround(255 * std::clamp(sample, 0.0F, 1.0F));
  });
  return {static_cast<std::size_t>(image.width), static_cast<std::size_t>(image.height),
          static_cast<std::size_t>(image.channels), std::move(levels)};
}

std::optional<std::string_view> differing_extent(const st_wbImage_t& one,
                                                 const st_wbImage_t& other) {
  if (one.width != other.width) return "width";
  if (one.height != other.height) return "height";
  if (one.channels != other.channels) return "channels";
  return std::nullopt;
}

std::optional<std::string> pixel_difference(const st_wbImage_t& computed,
                                            const st_wbImage_t& expected) {
  // More than three channels are a volume of any values. std::clamp leaves NaN as it is.
  const auto limited = [&](float sample) {
    return expected.channels <= wbImage_channels ? std::clamp(sample, 0.0F, 1.0F) : sample;
  };
  const wb::Tolerance tolerance = image_tolerance();
  const std::span<const float> wanted = samples_of(expected);
  const std::span<const float> got = samples_of(computed);
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    if (tolerance.accepts(limited(wanted[i]), limited(got[i]))) continue;
    const std::size_t pixel = i / expected.channels;
    return wbString("Image pixels do not match at position ( row = ", pixel / expected.width,
                    ", col = ", pixel % expected.width, ", channel = ", i % expected.channels,
                    ") expecting a value of ", limited(wanted[i]), " but got a computed value of ",
                    limited(got[i]));
  }
  return std::nullopt;
}

}  // namespace wb_classic

using namespace wb_classic;

wbImage_t wbImage_new(int width, int height) {
  return wbImage_new(width, height, wbImage_channels);
}

wbImage_t wbImage_new(int width, int height, int channels) {
  return wbImage_new(width, height, channels,
                     allocate<float>(sample_count(width, height, channels)));
}

wbImage_t wbImage_new(int width, int height, int channels, float* data) {
  sample_count(width, height, channels);
  auto* const image = allocate<st_wbImage_t>(1);
  *image = {width, height, channels, width * channels, data};
  return image;
}

void wbImage_delete(wbImage_t image) {
  if (image != nullptr) std::free(image->data);
  std::free(image);
}

bool wbImage_sameQ(wbImage_t computed, wbImage_t expected) {
  // NOLINTNEXTLINE(performance-unnecessary-value-param): the callback's type is given
  return wbImage_sameQ(computed, expected, [](std::string difference) { log_error(difference); });
}

bool wbImage_sameQ(wbImage_t computed, wbImage_t expected, wbImage_onSameFunction_t on_difference) {
  if (computed == nullptr || expected == nullptr) {
    log_error("Comparing null images.");
    return false;
  }
  if (const auto extent = differing_extent(*computed, *expected)) {
    log_error(fmt::format("Image {}{} do not match.", *extent, extent->ends_with('s') ? "" : "s"));
    return false;
  }
  const auto difference = or_give_up([&] { return pixel_difference(*computed, *expected); });
  if (difference && on_difference != nullptr) on_difference(*difference);
  return !difference;
}
