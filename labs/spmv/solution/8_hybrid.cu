// Step 8: panels pay for rows that miss the cache, and cost much for rows that hit it. So the
// matrix is split into a sum of two, by a look at the columns, and each part gets its own format.
#include "6_merge_tiles.cuh"
#include "7_column_panels.cuh"

namespace {

constexpr int sector_floats = 8;
constexpr int cached_sectors = 4096;  // 128 KB, about what a multiprocessor's L1 has left for x

// Whether each row is scattered: over a third of its entries would miss the cache.
std::vector<bool> scattered_rows(Csr a, int columns) {
  //@@ Go through the entries and count the misses. A sector of x stays in the cache until
  //@@ cached_sectors more have been fetched, so note for each which miss fetched it.
  //@@ begin
  std::vector<bool> scattered(a.rows);
  std::vector<int> fetched_by(columns / sector_floats + 1, -cached_sectors);
  int misses = 0;
  for (int row = 0; row < a.rows; ++row) {
    const int earlier_misses = misses;
    for (int entry = a.row_starts[row]; entry < a.row_starts[row + 1]; ++entry) {
      int& miss = fetched_by[a.column_indices[entry] / sector_floats];
      if (misses - miss >= cached_sectors) miss = ++misses;
    }
    scattered[row] = misses - earlier_misses > (a.row_starts[row + 1] - a.row_starts[row]) / 3;
  }
  return scattered;
  //@@ end
}

// The rows of a matrix that have one mark. All others are empty here.
struct Part {
  std::vector<int> row_starts{0}, column_indices;
  std::vector<float> values;

  Part(Csr a, const std::vector<bool>& marks, bool mark) {
    for (int row = 0; row < a.rows; ++row) {
      const int begin = a.row_starts[row];
      const int end = marks[row] == mark ? a.row_starts[row + 1] : begin;
      column_indices.insert(column_indices.end(), a.column_indices + begin, a.column_indices + end);
      values.insert(values.end(), a.values + begin, a.values + end);
      row_starts.push_back(values.size());
    }
  }
  Csr csr() const {
    return {static_cast<int>(row_starts.size() - 1), static_cast<int>(values.size()),
            row_starts.data(), column_indices.data(), values.data()};
  }
};

Multiply prepare_tiles(Csr a) {
  const auto row_starts = uploaded<int>({a.row_starts, a.row_starts + a.rows + 1});
  const auto columns = uploaded<int>({a.column_indices, a.column_indices + a.entries});
  const auto values = uploaded<float>({a.values, a.values + a.entries});
  const int room = room_to_plan(a.rows, a.entries);
  const auto notes = std::make_shared<wb::cuda::DeviceBuffer<int>>(room);
  const auto scratch = std::make_shared<wb::cuda::DeviceBuffer<float>>(room);
  merge_tiles::plan(a.rows, a.entries, row_starts->data(), notes->data());
  return [=](const float* x, float* y) {
    const Csr on_device{a.rows, a.entries, row_starts->data(), columns->data(), values->data()};
    merge_tiles::multiply(on_device, notes->data(), scratch->data(), x, y);
  };
}

Multiply prepare(Csr a, int columns) {
  const std::vector<bool> scattered = scattered_rows(a, columns);

  //@@ A part with under a quarter of the entries is not worth a pass of its own, so give all to the
  //@@ other. If both are larger, let the tiles store their product, and the panels add theirs.
  //@@ begin
  int far_entries = 0;
  for (int row = 0; row < a.rows; ++row) {
    if (scattered[row]) far_entries += a.row_starts[row + 1] - a.row_starts[row];
  }
  if (far_entries < a.entries / 4) return prepare_tiles(a);
  if (a.entries - far_entries < a.entries / 4) return column_panels::prepare(a, columns);
  const Multiply store_near = prepare_tiles(Part(a, scattered, false).csr());
  const Multiply add_far = column_panels::prepare_to_add(Part(a, scattered, true).csr());
  return [=](const float* x, float* y) {
    store_near(x, y);
    add_far(x, y);
  };
  //@@ end
}

}  // namespace

WB_STEP(OwnFormat{prepare});
