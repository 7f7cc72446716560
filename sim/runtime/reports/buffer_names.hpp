#pragma once

#include <string>

#include "memory/arena.hpp"

namespace wb::sim {

// "the 400 bytes of device memory allocated at add.cu:12", or "`table` (64 bytes of constant
// memory)"
std::string describe(const Buffer& buffer);

}  // namespace wb::sim
