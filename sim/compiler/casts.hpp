#pragma once

#include "source.hpp"

namespace wb::simcc {

// Makes `(int)x`, `int(x)` and `static_cast<int>(x)` in device code saturate, as on a GPU.
void saturate_casts(Source& source, Range body);

}  // namespace wb::simcc
