// Loads four values at a time, and forgets those that are left over.
#include "min_max.hpp"

static __global__ void scan_vectors(const int4* vectors, std::size_t count, Extremes* result) {
  Extremes seen;
  for (const int4* vector = vectors; vector < vectors + count; ++vector) {
    seen.minimum = min(min(seen.minimum, min(vector->x, vector->y)), min(vector->z, vector->w));
    seen.maximum = max(max(seen.maximum, max(vector->x, vector->y)), max(vector->z, vector->w));
  }
  *result = seen;
}

WB_STEP(+[](const int* values, std::size_t count, Extremes* result) {
  scan_vectors<<<1, 1>>>(reinterpret_cast<const int4*>(values), count / 4, result);
});
