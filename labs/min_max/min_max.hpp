// What each step of this lab implements.
#pragma once

#include <climits>
#include <cstddef>

#include <wb/cuda_check.hpp>
#include <wb/step.hpp>

struct Extremes {
  // Before any value is seen: every int is at most the one and at least the other.
  int minimum = INT_MAX;
  int maximum = INT_MIN;
};

// Leaves the extremes of `values` in *result, which holds rubbish at first. Both pointers come
// from cudaMalloc. `count` is at least 1, and may be more than an int holds.
using FindExtremes = void (*)(const int* values, std::size_t count, Extremes* result);
