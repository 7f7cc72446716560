// What log and timer records have in common.
#pragma once

#include <cstdint>
#include <string_view>

#include "wb/output.hpp"

namespace wb {

std::uint64_t monotonic_nanoseconds();

// As report(), with the identifiers that course scripts expect of these records.
void report_event(std::string_view type, Record data, std::string_view text);

}  // namespace wb
