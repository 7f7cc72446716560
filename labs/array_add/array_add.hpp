// What each step of this lab implements.
#pragma once

#include <cstddef>

#include <wb/cuda_check.hpp>
#include <wb/step.hpp>

// Milliseconds between CUDA events.
struct Times {
  float to_device = 0;
  float kernel = 0;
  float to_host = 0;
};

struct ArrayAddStep {
  // Adds x to each of the `count` elements of `array`, which is in host memory. `count` is at
  // least 1.
  Times (*add)(float* array, std::size_t count, float x);

  // Where that host memory comes from. By default it is ordinary, pageable memory.
  float* (*allocate)(std::size_t count) = [](std::size_t count) { return new float[count]; };
  void (*release)(float* array) = [](float* array) { delete[] array; };
};

// For the steps that are not about transfers: copies the array to the device, calls `launch` with
// that copy, and copies it back.
Times round_trip(float* array, std::size_t count, float x,
                 void (*launch)(float* device_array, std::size_t count, float x));

// Counts its calls, so that the steps that are about transfers cannot leave them to it.
int round_trips_made();
