// Step 4: the tiled search on the GPU. Loading centres from shared memory competes with the
// arithmetic, so a thread takes two points, and each load serves both. A small round is over in
// less time than a copy to the host takes, so the centres are updated on the device.
#include <mapreduce/gpu_combine.cuh>

#include "job.hpp"
#include "tiled_search.hpp"

namespace {

struct TwoAtOnce : CombineCentres<TiledSearch> {
  // The engine calls this instead of map() as long as a thread has two points left.
  template <class Emit>
  __device__ void map_two(Point first, Point second, Emit& emit) const {
    // Points in a plane are common. Given a constant, the compiler keeps them in registers.
    if (dimensions == 2) return map_both(first, second, 2, emit);
    map_both(first, second, dimensions, emit);
  }

  template <class Emit>
  __device__ __forceinline__ void map_both(Point first, Point second, unsigned width,
                                           Emit& emit) const {
    //@@ For each tile, sum both points' 16 distances in one loop over the dimensions. Keep just one
    //@@ best centre for each point: selecting costs a GPU little, and registers are scarce.
    //@@ begin
    Nearest best[2];
    const CentreTile* tile = side.data;
    for (unsigned first_centre = 0; first_centre < clusters; first_centre += tile_centres) {
      float distances[2][tile_centres] = {};
      const float* coordinates[] = {first.first, second.first};
#pragma unroll 4
      for (unsigned dimension = 0; dimension < width; ++dimension, ++tile) {
#pragma unroll
        for (int which = 0; which < 2; ++which) {
          const float own = *coordinates[which];
          coordinates[which] += first.stride;
          ACROSS_TILE for (unsigned lane = 0; lane < tile_centres; ++lane) {
            const float gap = own - tile->of_centre[lane];
            distances[which][lane] = fmaf(gap, gap, distances[which][lane]);
          }
        }
      }
#pragma unroll
      for (int which = 0; which < 2; ++which) {
        ACROSS_TILE for (unsigned lane = 0; lane < tile_centres; ++lane) {
          if (distances[which][lane] < best[which].distance)
            best[which] = {first_centre + lane, distances[which][lane]};
        }
      }
    }
    add_to_cluster(best[0].cluster, first, emit);
    add_to_cluster(best[1].cluster, second, emit);
    //@@ end
  }
};

mr::RoundsRun run_rounds(const Round& round, CentreTiles& centres, mr::RoundLimit limit,
                         mr::OnGpu<Points>& points) {
  //@@ Give the job to mr::iterate_on_device, which runs many rounds in one launch.
  //@@ begin
  return mr::iterate_on_device(TwoAtOnce{{{round}}}, centres, limit, points);
  //@@ end
}

}  // namespace

WB_STEP(kmeans_step<TiledSearch, run_rounds>(mr::gpu_backend));
