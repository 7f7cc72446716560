// Step 6: the tensor cores of an A100 or an H100 also multiply doubles, with no loss, at twice the
// rate of the ordinary cores. The pipeline stays as it is, and only the slice is new.
#include "03_mma_sync.cuh"
#include "05_pipeline.cuh"

namespace {

template <class Plan>
struct DoubleSlice {
  using WarpSums = Sums<Plan, double>;
  static constexpr int depth = 4;
  double of_a[WarpSums::down][2];
  double of_b[WarpSums::across];

  __device__ void load(typename Plan::TileOfA& tile_a, typename Plan::TileOfB& tile_b, Corner warp,
                       int k) {
    const int lane = threadIdx.x % wb::warp_threads;

    //@@ ldmatrix cannot deal out doubles, so let each lane read its own values from the tiles.
    //@@ begin
    const int term = k + lane % 4;
#pragma unroll
    for (int i = 0; i < WarpSums::down; ++i) {
      const int row = warp.row + i * mma_rows + lane / 4;
      of_a[i][0] = *tile_a.at(row, term);
      of_a[i][1] = *tile_a.at(row + 8, term);
    }
#pragma unroll
    for (int j = 0; j < WarpSums::across; ++j) {
      of_b[j] = *tile_b.at(term, warp.column + j * mma_columns + lane / 4);
    }
    //@@ end
  }

  __device__ void add_to(WarpSums& sums) const {
    //@@ Multiply every fragment of A by every fragment of B.
    //@@ begin
#pragma unroll
    for (int i = 0; i < WarpSums::down; ++i) {
#pragma unroll
      for (int j = 0; j < WarpSums::across; ++j) {
        multiply_add_doubles(sums.values[i][j], of_a[i], of_b[j]);
      }
    }
    //@@ end
  }
};

struct Large {
  static constexpr int rows = 64;
  static constexpr int columns = 128;
  static constexpr int warp_rows = 32;
  static constexpr int warp_columns = 64;
};

struct Small {
  static constexpr int rows = 64;
  static constexpr int columns = 64;
  static constexpr int warp_rows = 32;
  static constexpr int warp_columns = 32;
};

template <class Sizes>
struct Plan : Sizes {
  static constexpr int depth = 16;
  static constexpr int stages = 4;
  // Half a warp reads 4 doubles from each of 4 rows at once. The padding gives each row its banks.
  static constexpr int padding = 4;
  using TileOfA = PlainTile<double, Sizes::rows, depth, padding>;
  using TileOfB = PlainTile<double, depth, Sizes::columns, padding>;
  using Slice = DoubleSlice<Plan>;
};

void multiply(Matrix<const double> a, Matrix<const double> b, Matrix<double> c) {
  require_capability(80, "mma.sync on doubles");
  const auto launch = suits_gpu<Plan<Large>>(c) ? launch_pipeline<Plan<Large>, double, double>
                                                : launch_pipeline<Plan<Small>, double, double>;
  launch(a, b, c);
}

}  // namespace

WB_STEP(multiply);
