// For the answers to steps 7 and 8: panels of a fixed number of whole rows.
#pragma once

#include <algorithm>
#include <tuple>
#include <vector>

#include <wb/kernel.cuh>

#include "own_format.hpp"

constexpr int panel_rows = 700;
constexpr int threads = 256;

struct Entries {
  const int* panel_starts;
  const int* rows;
  const int* columns;
  const float* values;
};

template <bool clears_sums = true>
static __global__ void store_panels(Entries a, int rows, const float* x, float* y) {
  __shared__ float sums[panel_rows];
  const int top = blockIdx.x * panel_rows;
  for (int i = threadIdx.x; clears_sums && i < panel_rows; i += threads) sums[i] = 0;
  __syncthreads();
  const int end = a.panel_starts[blockIdx.x + 1];
  for (int e = a.panel_starts[blockIdx.x] + threadIdx.x; e < end; e += threads) {
    atomicAdd(&sums[a.rows[e] - top], a.values[e] * x[a.columns[e]]);
  }
  __syncthreads();
  for (int i = threadIdx.x; i < min(panel_rows, rows - top); i += threads) y[top + i] = sums[i];
}

using PanelKernel = void (*)(Entries a, int rows, const float* x, float* y);
enum class Order { by_column, by_row };

// Puts the rows that `takes` names into panels, and gives each panel to a block of the kernel.
inline Multiply in_panels(
    Csr a, PanelKernel kernel, Order order = Order::by_column,
    const std::function<bool(int row)>& takes = [](int) { return true; }) {
  std::vector<int> starts{0}, rows, columns;
  std::vector<float> values;
  for (int top = 0; top < a.rows; top += panel_rows) {
    std::vector<std::tuple<int, int, float>> panel;
    for (int row = top; row < std::min(a.rows, top + panel_rows); ++row) {
      for (int e = a.row_starts[row]; e < a.row_starts[row + 1] && takes(row); ++e) {
        panel.emplace_back(a.column_indices[e], row, a.values[e]);
      }
    }
    if (order == Order::by_column) std::sort(panel.begin(), panel.end());
    for (const auto& [column, row, value] : panel) {
      columns.push_back(column);
      rows.push_back(row);
      values.push_back(value);
    }
    starts.push_back(values.size());
  }
  return [=, s = uploaded<int>(starts), r = uploaded<int>(rows), c = uploaded<int>(columns),
          v = uploaded<float>(values)](const float* x, float* y) {
    const Entries entries{s->data(), r->data(), c->data(), v->data()};
    kernel<<<s->size() - 1, threads>>>(entries, a.rows, x, y);
  };
}
