#include "doubling.hpp"

static void twice(const int* input, int* output, int count) {
  //@@ Double each one; "all" of [them].
  //@@ begin
  for (int i = 0; i < count; ++i) output[i] = input[i] << 1;
  //@@ end
}

WB_STEP(twice);
