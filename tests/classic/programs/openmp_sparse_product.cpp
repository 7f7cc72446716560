// Inputs whose order their names do not give away, and OpenMP's runtime.
#include <omp.h>
#include <wb.h>

int main(int argc, char** argv) {
  const wbArg_t args = wbArg_read(argc, argv);
  int rows = 0;
  const auto* const csr_columns =
      static_cast<int*>(wbImport(wbArg_getInputFile(args, 0), &rows, "Integer"));
  const auto* const offsets =
      static_cast<int*>(wbImport(wbArg_getInputFile(args, 1), &rows, "Integer"));
  const auto* const csr_values = static_cast<float*>(wbImport(wbArg_getInputFile(args, 2), &rows));
  const auto* const factor = static_cast<float*>(wbImport(wbArg_getInputFile(args, 3), &rows));
  int *order, *lengths, *starts, *columns;
  float* values;
  CSRToJDS(rows, offsets, csr_columns, csr_values, &order, &lengths, &starts, &columns, &values);

  wbLog(TRACE, "Threads: ", omp_get_max_threads());
  vector<float> product(rows);
#pragma omp parallel for
  for (int row = 0; row < rows; ++row) {
    for (int k = 0; k < lengths[row]; ++k) {
      product[order[row]] += values[starts[k] + row] * factor[columns[starts[k] + row]];
    }
  }
  wbSolution(args, product.data(), rows);
}
