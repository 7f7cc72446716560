// Seeded draws that are the same on every machine, unlike <random>'s distributions.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <type_traits>
#include <vector>

#include "wb/philox.hpp"

namespace wb {

class Random {
 public:
  // Each name gives a sequence of its own, so a new case does not change the others.
  explicit Random(std::uint64_t seed, std::string_view name = {});

  std::uint32_t bits() {
    if (drawn_ % 4 == 0) block_ = philox(seed_, drawn_ / 4, stream_);
    return block_.word[drawn_++ % 4];
  }

  // From low to high, both included.
  std::int64_t integer(std::int64_t low, std::int64_t high);
  // From low to high, in 2^32 even steps.
  double real(double low, double high);

  template <class T>
  std::vector<T> values(std::size_t count, T low, T high) {
    std::vector<T> result(count);
    for (T& value : result) {
      if constexpr (std::is_integral_v<T>) {
        value = static_cast<T>(integer(low, high));
      } else {
        value = static_cast<T>(real(low, high));
      }
    }
    return result;
  }

 private:
  std::uint64_t seed_;
  std::uint64_t stream_ = 0;
  std::uint64_t drawn_ = 0;
  RandomBlock block_{};
};

}  // namespace wb
