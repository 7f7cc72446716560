// What dataset generators use: folders, paths and random files.
#include <filesystem>
#include <limits>

#include "c_arrays.hpp"
#include "wb/classic/files.h"
#include "wb/files.hpp"
#include "wb/random.hpp"

namespace fs = std::filesystem;

namespace wb_classic {
namespace {

// One sequence for the whole run, so that two files of one shape differ.
wb::Random& generator() {
  static wb::Random random(0);
  return random;
}

// Truncated for integer types, and held within the type's range.
template <class T>
std::vector<T> draw(std::size_t count, double low, double high) {
  std::vector<T> values(to_int(count, "The dataset"));
  for (T& value : values) {
    value = static_cast<T>(std::clamp<double>(generator().real(low, high),
                                              std::numeric_limits<T>::lowest(),
                                              std::numeric_limits<T>::max()));
  }
  return values;
}

void generate_table(const char* path, wbExportKind_t kind, wbCSV_GenerateParams_t wanted) {
  const int rows = std::max(wanted.rows, 1);
  const int columns = std::max(wanted.cols, 1);
  with_element_type(wanted.type, [&]<class T>(T) {
    const auto values =
        draw<T>(static_cast<std::size_t>(rows) * columns, wanted.minVal, wanted.maxVal);
    wbExport(path, kind, values.data(), rows, columns, wanted.type);
  });
}

void generate_image(const char* path, const wbPPM_GenerateParams_t& wanted) {
  wbImage_t image = wbImage_new(std::max(wanted.width, 1), std::max(wanted.height, 1),
                                std::max(wanted.channels, 1));
  std::ranges::copy(draw<float>(static_cast<std::size_t>(image->pitch) * image->height,
                                wanted.minVal, wanted.maxVal),
                    image->data);
  wb::image_format_of(path) ? wbExport(path, image) : wbPPM_export(path, image);
  wbImage_delete(image);
}

void generate(const char* path, wbExportKind_t kind, const wbGenerateParams_t& params) {
  if (path == nullptr) return;
  wbDirectory_create(fs::path(path).parent_path().string().c_str());
  if (kind == wbExportKind_ppm) return generate_image(path, params.ppm);
  if (kind == wbExportKind_text) {
    const std::vector<char> text = draw<char>(std::max(params.text.length, 1), ' ', 128);
    return wbExport_text(path, text.data(), static_cast<int>(text.size()));
  }
  if (kind == wbExportKind_raw) {
    const wbRaw_GenerateParams_t& raw = params.raw;
    return generate_table(path, kind, {raw.rows, raw.cols, raw.type, raw.minVal, raw.maxVal});
  }
  generate_table(path, kind, kind == wbExportKind_tsv ? params.tsv : params.csv);
}

}  // namespace

char* join_path(const std::vector<std::string>& parts) {
  fs::path joined;
  for (const std::string& part : parts)
    joined /= joined.empty() ? fs::path(part) : fs::path(part).relative_path();
  return wbString_duplicate(joined.string());
}

}  // namespace wb_classic

void wbDataset_generate(const char* path, wbExportKind_t kind, wbGenerateParams_t params) {
  wb_classic::or_give_up([&] { wb_classic::generate(path, kind, params); });
}

char* wbDirectory_current() {
  return wb_classic::or_give_up([] { return wbString_duplicate(fs::current_path().string()); });
}

char* wbDirectory_create(const char* path) {
  if (path != nullptr && *path != '\0')
    wb_classic::or_give_up([&] { fs::create_directories(path); });
  return const_cast<char*>(path);
}
