// The values that labs read, compute and compare.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <variant>
#include <vector>

namespace wb {

// Numbers in row-major order. A vector is a table of one column.
template <class T>
struct Table {
  std::size_t rows = 0;
  std::size_t columns = 1;
  std::vector<T> values;

  bool operator==(const Table&) const = default;
};

template <class T>
Table<T> as_column(std::vector<T> values) {
  const std::size_t rows = values.size();
  return {rows, 1, std::move(values)};
}

// Eight bits a sample, top row first, channels interleaved, no padding between rows.
struct Image {
  std::size_t width = 0;
  std::size_t height = 0;
  std::size_t channels = 3;
  std::vector<std::uint8_t> samples;

  bool operator==(const Image&) const = default;
};

using Data =
    std::variant<Table<std::int32_t>, Table<std::int64_t>, Table<float>, Table<double>, Image>;

}  // namespace wb
