// Classic images, as the rest of libwb sees them.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "wb/classic/image.h"
#include "wb/data.hpp"

namespace wb_classic {

// Throws InputError.
wbImage_t read_image(const char* file);

// Each sample as the nearest of 256 levels; NaN as 0.
wb::Image to_levels(const st_wbImage_t& image);

// "width", "height" or "channels": the first in which the two differ.
std::optional<std::string_view> differing_extent(const st_wbImage_t& one,
                                                 const st_wbImage_t& other);

// The first sample out of tolerance, in the classic words, for images of one shape.
std::optional<std::string> pixel_difference(const st_wbImage_t& computed,
                                            const st_wbImage_t& expected);

}  // namespace wb_classic
