#include <numeric>
#include <vector>

#include "c_arrays.hpp"
#include "wb/classic/basics.h"

void CSRToJDS(int dim, const int* csrRowPtr, const int* csrColIdx, const float* csrData,
              int** jdsRowPerm, int** jdsRowNNZ, int** jdsColStartIdx, int** jdsColIdx,
              float** jdsData) {
  using wb_classic::allocate;
  const std::size_t rows = std::max(dim, 0);
  const auto length = [&](int row) { return csrRowPtr[row + 1] - csrRowPtr[row]; };
  int* const order = *jdsRowPerm = allocate<int>(rows);
  std::iota(order, order + rows, 0);
  std::stable_sort(order, order + rows, [&](int a, int b) { return length(a) > length(b); });
  int* const lengths = *jdsRowNNZ = allocate<int>(rows);
  std::transform(order, order + rows, lengths, length);
  if (rows != 0 && lengths[rows - 1] < 0) {
    wb_classic::give_up(
        "CSRToJDS needs row offsets that never fall. Are the inputs in the right order?");
  }

  const int diagonals = lengths[0];
  const std::size_t non_zeros = std::accumulate(lengths, lengths + rows, std::size_t{0});
  *jdsColStartIdx = allocate<int>(diagonals);
  *jdsColIdx = allocate<int>(non_zeros);
  *jdsData = allocate<float>(non_zeros);
  int next = 0;
  for (int diagonal = 0; diagonal < diagonals; ++diagonal) {
    (*jdsColStartIdx)[diagonal] = next;
    for (std::size_t row = 0; row < rows && diagonal < lengths[row]; ++row, ++next) {
      const int source = csrRowPtr[order[row]] + diagonal;
      (*jdsColIdx)[next] = csrColIdx[source];
      (*jdsData)[next] = csrData[source];
    }
  }
}
