// The format to use for a path. A pipe or a device needs no extension; other paths without a known
// one are refused.
#pragma once

#include "wb/files.hpp"

namespace wb::files {

TableFormat require_table_format(const std::filesystem::path& path);
ImageFormat require_image_format(const std::filesystem::path& path);

}  // namespace wb::files
