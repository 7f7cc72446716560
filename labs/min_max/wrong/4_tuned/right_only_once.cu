// Keeps its running extremes from one call to the next.
#include "min_max.hpp"

static __device__ int lowest = INT_MAX;
static __device__ int highest = INT_MIN;

static __global__ void scan_on(const int* values, std::size_t count, Extremes* result) {
  for (const int* value = values; value < values + count; ++value) {
    if (*value < lowest) lowest = *value;
    if (*value > highest) highest = *value;
  }
  *result = {lowest, highest};
}

WB_STEP(+[](const int* values, std::size_t count, Extremes* result) {
  scan_on<<<1, 1>>>(values, count, result);
});
