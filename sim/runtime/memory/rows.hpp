// One end of a copy: `height` rows of `width` bytes.
#pragma once

#include "memory/arena.hpp"

namespace wb::sim {

struct Rows {
  std::uintptr_t begin;
  std::size_t pitch;
  std::size_t width;
  std::size_t height;

  Rows(const void* first, std::size_t bytes) : Rows(first, bytes, bytes, 1) {}
  Rows(const void* first, std::size_t row_pitch, std::size_t row_bytes, std::size_t rows)
      : begin(address_of(first)), pitch(row_pitch), width(row_bytes), height(rows) {}

  bool empty() const { return width == 0 || height == 0; }
  std::size_t span() const { return pitch * (height - 1) + width; }
  std::uintptr_t row(std::size_t index) const { return begin + index * pitch; }
  Buffer* buffer() const { return arena().find(begin); }

  bool overlaps(std::uintptr_t address, std::size_t bytes) const {
    if (address + bytes <= begin || address >= begin + span()) return false;
    if (address <= begin) return true;
    const std::size_t column = (address - begin) % pitch;
    return column < width || column + bytes > pitch;
  }
};

}  // namespace wb::sim
