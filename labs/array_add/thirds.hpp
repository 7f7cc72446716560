#pragma once

#include <cstddef>

#include <wb/dataset.hpp>

inline constexpr float default_addend = 2.5F;
inline constexpr std::size_t mebi = 1 << 20;
inline constexpr std::size_t largest_of_sweep = 256 * mebi;

// A[i] = i / 3.0f, and the result of adding x to it.
wb::Dataset thirds(std::size_t count, float x);
