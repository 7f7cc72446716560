#include <functional>

#include "c_arrays.hpp"
#include "extension.hpp"
#include "image.hpp"
#include "wb/classic/files.h"
#include "wb/files.hpp"

namespace wb_classic {
namespace {

// A null path means that no output was asked for.
void write_or_go_on(const char* file, const std::function<void()>& write) {
  if (file == nullptr) return;
  try {
    write();
  } catch (const std::exception& error) {
    log_error(fmt::format("Failed to open {} in mode w+", file));
    log_error(error.what());
    fail_at_exit(wb::exit_bad_input);
  }
}

// Bytes are written as integers.
template <class T>
void write_array(const char* file, std::optional<wb::TableFormat> format, const void* data,
                 int rows, int columns) {
  using Stored = std::conditional_t<std::is_integral_v<T>, std::int32_t, T>;
  write_or_go_on(file, [&] {
    const std::span<const T> values = view<T>(data, rows, columns);
    const wb::Table<Stored> table{static_cast<std::size_t>(rows),
                                  static_cast<std::size_t>(columns),
                                  {values.begin(), values.end()}};
    wb::write_table(file, table, format);
  });
}

void write_bytes(const char* file, const void* data, int rows, int columns) {
  write_or_go_on(file, [&] {
    const std::span<const char> bytes = view<char>(data, rows, columns);
    wb::write_file(file, {bytes.data(), bytes.size()});
  });
}

void write_picture(const char* file, wbImage_t image, std::optional<wb::ImageFormat> format) {
  write_or_go_on(file, [&] {
    if (image == nullptr) throw wb::InputError("The image is a null pointer.");
    wb::write_image(file, to_levels(*image), format);
  });
}

template <class T>
void export_by_extension(const char* file, const T* data, int rows, int columns) {
  if (file == nullptr) return;
  const auto format = wb::table_format_of(file);
  require_extension(file, format.has_value(), "export");
  if (sizeof(T) == 1 && format == wb::TableFormat::txt)
    return write_bytes(file, data, rows, columns);
  write_array<T>(file, format, data, rows, columns);
}

wb::TableFormat format_for(wbExportKind_t kind) {
  if (kind == wbExportKind_raw) return wb::TableFormat::raw;
  if (kind == wbExportKind_csv) return wb::TableFormat::csv;
  if (kind == wbExportKind_tsv) return wb::TableFormat::tsv;
  give_up("Invalid export type.");
}

}  // namespace
}  // namespace wb_classic

using namespace wb_classic;

void wbExport(const char* file, const int* data, int rows, int columns) {
  export_by_extension(file, data, rows, columns);
}

void wbExport(const char* file, const unsigned char* data, int rows, int columns) {
  export_by_extension(file, data, rows, columns);
}

void wbExport(const char* file, const float* data, int rows, int columns) {
  export_by_extension(file, data, rows, columns);
}

void wbExport(const char* file, wbImage_t image) {
  if (file != nullptr) require_extension(file, wb::image_format_of(file).has_value(), "export");
  write_picture(file, image, std::nullopt);
}

void wbExport(const char* file, wbExportKind_t kind, const void* data, int rows, int columns,
              wbType_t type) {
  if (file == nullptr) return;
  if (kind == wbExportKind_text) return write_bytes(file, data, rows, columns);
  const wb::TableFormat format = format_for(kind);
  with_element_type(type, [&]<class T>(T) { write_array<T>(file, format, data, rows, columns); });
}

void wbExport_text(const char* file, const void* data, int length) {
  write_bytes(file, data, length, 1);
}

void wbPPM_export(const char* file, wbImage_t image) {
  write_picture(file, image, wb::ImageFormat::netpbm);
}
