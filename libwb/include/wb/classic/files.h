// Part of wb.h: reading, writing and generating data files, and their paths.
#pragma once

#include <string>
#include <vector>

#include "basics.h"
#include "image.h"
#include "messages.h"

// Arrays come from malloc, and are null if empty. `type` is "Real" for floats (the default), "Text"
// for the file's bytes, and anything else for ints. One row is reported as one column.
// A file that cannot be read ends the program with status 2.
extern "C" void* wbImport(const char* file, int* rows);
void* wbImport(const char* file, int* rows, int* columns);
void* wbImport(const char* file, int* rows, const char* type);
void* wbImport(const char* file, int* rows, int* columns, const char* type);
wbImage_t wbImport(const char* file);
// The integer that the file begins with.
int wbImport_flag(const char* file);

enum wbExportKind_t {
  wbExportKind_unknown = -1,
  wbExportKind_raw = 1,
  wbExportKind_csv,
  wbExportKind_tsv,
  wbExportKind_ppm,
  wbExportKind_text
};

// After a failed write the program goes on, but ends with status 2.
void wbExport(const char* file, const int* data, int rows, int columns = 1);
void wbExport(const char* file, const unsigned char* data, int rows, int columns = 1);
void wbExport(const char* file, const float* data, int rows, int columns = 1);
void wbExport(const char* file, wbImage_t image);
// These two ignore the extension.
void wbExport(const char* file, wbExportKind_t kind, const void* data, int rows, int columns,
              wbType_t type);
void wbExport_text(const char* file, const void* data, int length);

extern "C" {
// Null if the file cannot be read.
wbImage_t wbPPM_import(const char* file);
void wbPPM_export(const char* file, wbImage_t image);
}

struct wbRaw_GenerateParams_t {
  int rows;
  int cols;
  double minVal;
  double maxVal;
  wbType_t type;
};
struct wbCSV_GenerateParams_t {
  int rows;
  int cols;
  wbType_t type;
  double minVal;
  double maxVal;
};
typedef wbCSV_GenerateParams_t wbTSV_GenerateParams_t;
struct wbPPM_GenerateParams_t {
  int width;
  int height;
  int channels;
  double minVal;
  double maxVal;
};
struct wbText_GenerateParams_t {
  int length;
};
union wbGenerateParams_t {
  wbCSV_GenerateParams_t csv;
  wbRaw_GenerateParams_t raw;
  wbTSV_GenerateParams_t tsv;
  wbPPM_GenerateParams_t ppm;
  wbText_GenerateParams_t text;
};

// Writes a file of random values, and the folders above it. Each run gives the same files.
extern "C" void wbDataset_generate(const char* path, wbExportKind_t kind,
                                   wbGenerateParams_t params);

// Comes from malloc.
char* wbDirectory_current();
// Also creates missing parents. Returns its argument.
char* wbDirectory_create(const char* path);

namespace wb_classic {
char* join_path(const std::vector<std::string>& parts);
}  // namespace wb_classic

// Comes from malloc.
template <class... Parts>
char* wbPath_join(const Parts&... parts) {
  return wb_classic::join_path({wbString(parts)...});
}
