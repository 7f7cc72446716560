// For the answers to step 8: a row goes into the panels if its columns span so many or more.
#pragma once

#include "fixed_panels.cuh"

static __global__ void store_narrow_rows(Csr a, int wide_span, const float* x, float* y) {
  const int row = blockIdx.x * threads + threadIdx.x;
  if (row >= a.rows) return;
  const int begin = a.row_starts[row];
  const int end = a.row_starts[row + 1];
  if (begin == end || a.column_indices[end - 1] - a.column_indices[begin] >= wide_span) return;
  float sum = 0;
  for (int e = begin; e < end; ++e) sum += a.values[e] * x[a.column_indices[e]];
  y[row] = sum;
}

template <int wide_span>
Multiply split_by_span(Csr a, int /*columns*/) {
  const Multiply store_wide_rows = in_panels(a, store_panels<>, Order::by_column, [&](int row) {
    return a.column_indices[a.row_starts[row + 1] - 1] - a.column_indices[a.row_starts[row]] >=
           wide_span;
  });
  return [=, s = uploaded<int>({a.row_starts, a.row_starts + a.rows + 1}),
          c = uploaded<int>({a.column_indices, a.column_indices + a.entries}),
          v = uploaded<float>({a.values, a.values + a.entries})](const float* x, float* y) {
    store_wide_rows(x, y);
    store_narrow_rows<<<wb::divide_up(a.rows, threads), threads>>>(
        {a.rows, a.entries, s->data(), c->data(), v->data()}, wide_span, x, y);
  };
}
