// Data files. The extension picks the format; docs/file-formats.md describes each.
// Readers throw InputError with the file, the line and the cause. Writers leave either the whole
// file or what was there before.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "wb/data.hpp"

namespace wb {

// T is std::int32_t, std::int64_t, float or double.
template <class T>
Table<T> read_table(const std::filesystem::path& path);
template <class T>
void write_table(const std::filesystem::path& path, const Table<T>& table);

Image read_image(const std::filesystem::path& path);
void write_image(const std::filesystem::path& path, const Image& image);

std::string read_file(const std::filesystem::path& path);
void write_file(const std::filesystem::path& path, std::string_view bytes);

}  // namespace wb
