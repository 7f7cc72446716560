// Step 7: where columns are scattered, each entry fetches a sector of x and uses an eighth of it.
// So a block takes a panel of very many rows, and goes through its entries in the order of their
// columns. Neighbouring lanes then share sectors of x, and the rows' sums wait in shared memory.
#pragma once

#include <algorithm>
#include <climits>
#include <vector>

#include <wb/kernel.cuh>

#include "own_format.hpp"

namespace {
namespace column_panels {

constexpr int block_threads = 1024;
constexpr int thread_entries = 8;
constexpr int most_piece_entries = 64;
constexpr int least_panel_work = 4096;

// A long row is dealt out to several pieces, like cards, so that few lanes meet at one sum.
struct Piece {
  int row;
  int first_entry;
  int stride;
  int entries;
};

// Panel p has the pieces from piece_starts[p] on, and the entries from entry_starts[p] on.
struct Panels {
  const int* piece_starts;
  const int* entry_starts;
  const int* rows;  // of each piece
  const int* columns;
  const unsigned short* pieces;  // of each entry, counted from its panel's first
  const float* values;
};

struct HostPanels {
  std::vector<int> piece_starts{0}, entry_starts{0}, rows, columns;
  std::vector<unsigned short> pieces;
  std::vector<float> values;
};

std::vector<Piece> pieces_of(Csr a) {
  std::vector<Piece> pieces;
  for (int row = 0; row < a.rows; ++row) {
    const int length = a.row_starts[row + 1] - a.row_starts[row];
    const int count = wb::divide_up(length, most_piece_entries);
    for (int i = 0; i < count; ++i) {
      pieces.push_back({row, a.row_starts[row] + i, count, wb::divide_up(length - i, count)});
    }
  }
  return pieces;
}

void append_panel(Csr a, std::span<const Piece> pieces, HostPanels& panels) {
  //@@ Append the pieces' rows, and their entries in the order of the columns. Then note where the
  //@@ next panel's pieces and entries will start.
  WB_TODO();
}

// The fewer the panels, the more entries share a sector. Each multiprocessor gets equally many,
// with equal work, and their sums take about two thirds of its shared memory at most.
HostPanels pack(Csr a, std::size_t most_pieces) {
  const std::vector<Piece> pieces = pieces_of(a);
  const std::size_t work = a.entries + pieces.size();
  const std::size_t needed = wb::divide_up(pieces.size(), most_pieces * 2 / 3);
  const std::size_t count =
      std::min(wb::round_up(needed, wb::cuda::attribute(cudaDevAttrMultiProcessorCount)),
               wb::divide_up(work, least_panel_work));
  HostPanels panels;
  for (std::size_t end = 0, done = 0; end < pieces.size();) {
    const std::size_t first = end;
    const std::size_t due = std::min(work, work * panels.piece_starts.size() / count);
    while (done < due && end - first < most_pieces) done += pieces[end++].entries + 1;
    append_panel(a, std::span(pieces).subspan(first, end - first), panels);
  }
  return panels;
}

__global__ void __launch_bounds__(block_threads)
    add_panels(Panels a, const float* __restrict__ x, float* y) {
  extern __shared__ float sums[];
  const int first_piece = a.piece_starts[blockIdx.x];
  const int piece_count = a.piece_starts[blockIdx.x + 1] - first_piece;
  const int begin = a.entry_starts[blockIdx.x];
  const int end = a.entry_starts[blockIdx.x + 1];

  //@@ Clear the sums. Add each entry's product to its piece's sum, with thread_entries loads on
  //@@ their way at once, as in step 6. Then add each sum to its row of y.
  WB_TODO();
}

// What this returns adds A x to y, which must already hold numbers.
Multiply prepare_to_add(Csr a) {
  const int most_bytes = wb::cuda::attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin);
  WB_CUDA_CHECK(
      cudaFuncSetAttribute(add_panels, cudaFuncAttributeMaxDynamicSharedMemorySize, most_bytes));
  const HostPanels host = pack(a, std::min<std::size_t>(most_bytes / sizeof(float), USHRT_MAX));
  const int blocks = host.piece_starts.size() - 1;
  int most_pieces = 0;
  for (int panel = 0; panel < blocks; ++panel) {
    most_pieces = std::max(most_pieces, host.piece_starts[panel + 1] - host.piece_starts[panel]);
  }
  return [=, piece_starts = uploaded<int>(host.piece_starts),
          entry_starts = uploaded<int>(host.entry_starts), rows = uploaded<int>(host.rows),
          columns = uploaded<int>(host.columns), pieces = uploaded<unsigned short>(host.pieces),
          values = uploaded<float>(host.values)](const float* x, float* y) {
    const Panels panels{piece_starts->data(), entry_starts->data(), rows->data(),
                        columns->data(),      pieces->data(),       values->data()};
    if (blocks > 0)
      add_panels<<<blocks, block_threads, most_pieces * sizeof(float)>>>(panels, x, y);
  };
}

Multiply prepare(Csr a, int /*columns*/) {
  return [rows = a.rows, add_product = prepare_to_add(a)](const float* x, float* y) {
    WB_CUDA_CHECK(cudaMemsetAsync(y, 0, rows * sizeof(float)));
    add_product(x, y);
  };
}

}  // namespace column_panels
}  // namespace
