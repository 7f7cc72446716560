#include "formats.hpp"

#include <algorithm>
#include <memory>

#include <fmt/format.h>
#include <wb/sparse_forms.hpp>

#include "own_format.hpp"
#include "peer.hpp"

namespace {

using wb::cuda::DeviceBuffer;

Csr on_host(const wb::SparseMatrix& a) {
  return {static_cast<int>(a.rows), static_cast<int>(a.entries()), a.row_starts.data(),
          a.column_indices.data(), a.values.data()};
}

// One long row would have all the others padded until no memory is left.
int ell_width(const wb::SparseMatrix& a) {
  constexpr std::size_t harmless_slots = 1 << 24;
  constexpr std::size_t most_slots_an_entry = 8;
  int width = 0;
  for (std::size_t row = 0; row < a.rows; ++row) {
    width = std::max(width, a.row_starts[row + 1] - a.row_starts[row]);
  }
  const std::size_t slots = a.rows * width;
  if (slots > std::clamp<std::size_t>(most_slots_an_entry * a.entries(), harmless_slots,
                                      most_rows_and_entries)) {
    throw wb::Unavailable(fmt::format("ELL would pad {} entries to {} slots, since a row has {}",
                                      a.entries(), slots, width));
  }
  wb::require_host_memory(slots * (sizeof(int) + sizeof(float)));
  return width;
}

std::function<void()> ell_product(PackAndMultiply step, const wb::SparseMatrix& a, const float* x,
                                  float* y) {
  const int rows = static_cast<int>(a.rows);
  const int width = ell_width(a);
  std::vector<int> column_indices(a.rows * width);
  std::vector<float> values(a.rows * width);
  wb::poison(std::span(column_indices));
  wb::poison(std::span(values));
  step.pack(on_host(a), width, column_indices.data(), values.data());
  return [=, column_indices = uploaded<int>(column_indices), values = uploaded<float>(values)] {
    step.multiply({rows, width, column_indices->data(), values->data()}, x, y);
  };
}

std::function<void()> planned_product(PlanAndMultiply step, Csr a, wb::cuda::Workspace& device,
                                      const float* x, float* y) {
  const std::size_t room = room_to_plan(a.rows, a.entries);
  const auto notes = std::make_shared<DeviceBuffer<int>>(room);
  auto* scratch = static_cast<float*>(device.scratch(room * sizeof(float)));
  notes->poison();
  step.plan(a.rows, a.entries, a.row_starts, notes->data());
  return [=] { step.multiply(a, notes->data(), scratch, x, y); };
}

}  // namespace

std::function<void()> product_of(const wb::Trial& trial, const wb::SparseMatrix& a,
                                 wb::cuda::Workspace& device, const float* x, float* y) {
  if (trial.is<PackAndMultiply>()) return ell_product(trial.step<PackAndMultiply>(), a, x, y);
  if (trial.is<OwnFormat>()) {
    // Room for a split copy, for panels that are still growing, and for the rows' pieces.
    constexpr std::size_t entry_bytes = 24, row_bytes = 40;
    wb::require_host_memory(entry_bytes * a.entries() + row_bytes * a.rows);
    const int columns = static_cast<int>(a.columns);
    return [=, multiply = trial.step<OwnFormat>().prepare(on_host(a), columns)] { multiply(x, y); };
  }

  const int rows = static_cast<int>(a.rows);
  const int entries = static_cast<int>(a.entries());
  const int* column_indices = device.fixed_input(a.column_indices);
  const float* values = device.fixed_input(a.values);
  if (trial.is<MultiplyCoo>()) {
    return
        [=, multiply = trial.step<MultiplyCoo>(), row_indices = uploaded<int>(wb::row_indices(a))] {
          multiply({rows, entries, row_indices->data(), column_indices, values}, x, y);
        };
  }

  const Csr csr{rows, entries, device.fixed_input(a.row_starts), column_indices, values};
  if (trial.is<PlanAndMultiply>()) {
    return planned_product(trial.step<PlanAndMultiply>(), csr, device, x, y);
  }
  if (trial.is_peer()) return trial.step<Peer>().prepare(csr, static_cast<int>(a.columns), x, y);
  return [=, multiply = trial.step<MultiplyCsr>()] { multiply(csr, x, y); };
}
