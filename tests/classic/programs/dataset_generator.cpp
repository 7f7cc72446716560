// Writes the datasets of the programs beside it, as a course's own generator would.
#include <wb.h>

namespace {

string dataset(const char* lab, int number) {
  return wbDirectory_create(wbPath_join(wbDirectory_current(), lab, "Dataset", number));
}

template <class T>
vector<T> random_vector(const string& path, int length, wbType_t type, const char* type_name) {
  wbGenerateParams_t params;
  params.raw = {length, 1, 0, 16, type};
  wbDataset_generate(path.c_str(), wbExportKind_raw, params);
  T* const values = static_cast<T*>(wbImport(path.c_str(), &length, type_name));
  return {values, values + length};
}

template <class T>
void save(const string& path, const vector<T>& values) {
  wbExport(path.c_str(), values.data(), static_cast<int>(values.size()));
}

void vector_add(const string& folder, int length) {
  vector<float> sum = random_vector<float>(folder + "/input0.raw", length, wbType_float, "Real");
  const vector<float> other =
      random_vector<float>(folder + "/input1.raw", length, wbType_float, "Real");
  for (int i = 0; i < length; ++i) sum[i] += other[i];
  save(folder + "/output.raw", sum);
}

void scan(const string& folder, int length) {
  vector<float> sums = random_vector<float>(folder + "/input.raw", length, wbType_float, "Real");
  for (int i = 1; i < length; ++i) sums[i] += sums[i - 1];
  save(folder + "/output.raw", sums);
}

void histogram(const string& folder, int length) {
  vector<int> bins(16);
  for (const int value :
       random_vector<int>(folder + "/input.raw", length, wbType_integer, "Integer"))
    ++bins[value];
  save(folder + "/output.raw", bins);
}

void greyscale(const string& folder, int width) {
  const string input = folder + "/input.ppm";
  wbGenerateParams_t params;
  params.ppm = {width, 5, 3, 0, 1};
  wbDataset_generate(input.c_str(), wbExportKind_ppm, params);
  const float* colour = wbImage_getData(wbImport(input.c_str()));
  wbImage_t grey = wbImage_new(width, 5, 1);
  for (int i = 0; i < width * 5; ++i, colour += 3) {
    grey->data[i] = 0.21F * colour[0] + 0.71F * colour[1] + 0.07F * colour[2];
  }
  wbExport((folder + "/output.pbm").c_str(), grey);
}

// Row r has r % 4 non-zeros.
void sparse_product(const string& folder, int rows) {
  const vector<float> factor =
      random_vector<float>(folder + "/vec.raw", rows, wbType_float, "Real");
  vector<int> offsets(1);
  vector<int> columns;
  vector<float> values;
  vector<float> product(rows);
  for (int row = 0; row < rows; ++row) {
    for (int k = 0; k < row % 4; ++k) {
      columns.push_back((row + 5 * k) % rows);
      values.push_back(static_cast<float>(k + 1));
      product[row] += values.back() * factor[columns.back()];
    }
    offsets.push_back(static_cast<int>(columns.size()));
  }
  save(folder + "/row.raw", offsets);
  save(folder + "/col.raw", columns);
  save(folder + "/data.raw", values);
  save(folder + "/output.raw", product);
}

}  // namespace

int main() {
  for (const int number : {2, 10}) {
    const int size = 33 * number;
    vector_add(dataset("VectorAdd", number), size);
    scan(dataset("Scan", number), size);
    histogram(dataset("Histogram", number), size);
    greyscale(dataset("Greyscale", number), size);
    sparse_product(dataset("SparseProduct", number), size);
  }
}
