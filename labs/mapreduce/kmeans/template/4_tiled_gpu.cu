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
    WB_TODO();
  }
};

mr::RoundsRun run_rounds(const Round& round, CentreTiles& centres, mr::RoundLimit limit,
                         mr::OnGpu<Points>& points) {
  //@@ Give the job to mr::iterate_on_device, which runs many rounds in one launch.
  WB_TODO();
}

}  // namespace

WB_STEP(kmeans_step<TiledSearch, run_rounds>(mr::gpu_backend));
