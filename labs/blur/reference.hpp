// The answer that steps and peers are held against.
#pragma once

#include <wb/compare.hpp>
#include <wb/data.hpp>

// On the host, in a time that does not grow with the radius.
wb::Image reference_blur(const wb::Image& image, int radius);

// For a library that makes up pixels beyond the border: compares only the pixels whose whole window
// lies in the image. There must be some.
wb::Comparison compare_interior(const wb::Image& expected, const wb::Image& result, int radius);
