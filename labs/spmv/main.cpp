#include <algorithm>

#include <fmt/format.h>
#include <wb/lab.hpp>
#include <wb/sparse_forms.hpp>
#include <wb/text.hpp>

#include "formats.hpp"
#include "picture.hpp"
#include "tolerance.hpp"

namespace {

// Collections of matrices keep their vectors in Matrix Market files too.
std::vector<float> read_vector(wb::Lab& lab, std::size_t input) {
  const std::string name = lab.input_name(input);
  if (!wb::lower_case(name).ends_with(".mtx")) return lab.list<float>(input).values;
  const wb::SparseMatrix& matrix = lab.sparse_matrix(input);
  if (std::min(matrix.rows, matrix.columns) > 1) {
    throw wb::InputError(
        fmt::format("{} is {} x {}, and so no vector", name, matrix.rows, matrix.columns));
  }
  std::vector<float> values(matrix.rows * matrix.columns);
  const std::vector<int> rows = wb::row_indices(matrix);
  for (std::size_t entry = 0; entry < matrix.entries(); ++entry) {
    values[rows[entry] + matrix.column_indices[entry]] = matrix.values[entry];
  }
  return values;
}

void run(wb::Lab& lab) {
  std::filesystem::path plot;
  lab.plot_option(plot, "draw the matrix's pattern and its rows' lengths");
  lab.parse(2);
  const auto require_within_limit = [&](std::size_t rows, std::size_t entries) {
    if (rows + entries <= most_rows_and_entries) return;
    throw wb::InputError(fmt::format("{} is over the limit of {} rows and entries together",
                                     lab.input_name(0), most_rows_and_entries));
  };
  const wb::SparseMatrix& a = lab.sparse_matrix(0, [&](std::size_t rows, std::size_t entries) {
    require_within_limit(rows, entries);
    wb::cuda::require_memory(2 * (rows + entries) * sizeof(float));
  });
  require_within_limit(a.rows, a.entries());
  if (a.rows == 0) throw wb::InputError(lab.input_name(0) + " has no rows");
  const std::vector<float> x = read_vector(lab, 1);
  if (x.size() != a.columns) {
    throw wb::InputError(fmt::format("{} has {} columns, but {} has {} values", lab.input_name(0),
                                     a.columns, lab.input_name(1), x.size()));
  }
  if (!lab.has_case()) lab.use_tolerance({}, rounding_of_rows(a, x));
  if (!plot.empty()) wb::write_file(plot, picture_of(a));

  // Every format is credited with the bytes of CSR, so that their rates compare.
  const std::size_t bytes = sizeof(float) * (2 * a.entries() + 2 * a.rows + a.columns);
  lab.run_steps([&](const wb::Trial& trial) {
    wb::cuda::Workspace device;
    const float* input = device.input(x);
    float* y = device.output<float>({a.rows});
    std::function<void()> product;
    const wb::Sample set_up =
        wb::time_on_host([&] { product = product_of(trial, a, device, input, y); });
    wb::Job job = device.job(wb::cuda::memory_traffic(bytes), product);
    // A format that multiplies faster may take much longer to make.
    job.run = [&] {
      wb::Sample sample = device.run(product);
      sample.phases.push_back({"set_up", set_up.milliseconds});
      return sample;
    };
    job.demand = {2.0 * a.entries(), job.work.amount, "float32"};
    trial.perform(job);
  });
}

}  // namespace

int main(int argc, char** argv) {
  return wb::run_lab(argc, argv, "Multiplies a sparse matrix by a vector.", run);
}
