// Step 13: two blocks, one above the other, need the same tile of B. As a cluster they run at the
// same time, and each fetches half of it for both. That takes a third off the traffic from L2.
#include "12_panel_stores.cuh"

namespace {

using Plan = LargePlan;
constexpr int cluster_blocks = 2;

// What a whole cluster computes at a time.
struct ClusterTile {
  static constexpr int rows = cluster_blocks * Plan::rows;
  static constexpr int columns = Plan::columns;
};

__device__ int rank_in_cluster() {
  return blockIdx.x % cluster_blocks;
}

// A producer writes to both blocks, so it must know that both have emptied the stage.
struct SharedRing : Ring<Plan> {
  __device__ void fill(int stage, const Factors& factors, Corner block, int turn) {
    //@@ As in start_stage, but start only this block's share of the panels of B, in all blocks.
    //@@ begin
    constexpr int share = Plan::panels_of_b / cluster_blocks;
    const int first = turn * Plan::depth;
    full[stage].arrive_and_announce(sizeof stages[stage]);
    start_panel(&stages[stage].a, factors.a, {block.row, first}, full[stage]);
#pragma unroll
    for (int own = 0; own < share; ++own) {
      const int panel = rank_in_cluster() * share + own;
      start_panel_in_all(cluster_blocks, &stages[stage].b[panel], factors.b,
                         {first, block.column + panel * Plan::panel_columns}, full[stage]);
    }
    //@@ end
  }

  __device__ void release(int stage) {
    //@@ Arrive once in each block of the cluster.
    //@@ begin
    const int lane = threadIdx.x % wb::warp_threads;
    if (lane < cluster_blocks) empty[stage].arrive_in(lane);
    //@@ end
  }
};

using Memory = RingAndOutboxes<SharedRing>;

__global__ void __launch_bounds__(all_threads<Plan>, 1)
    multiply_in_clusters(const __grid_constant__ Factors factors,
                         const __grid_constant__ TensorMap map_of_c, Matrix<float> c) {
  Memory& memory = block_memory<Memory>();
  const auto corner_of = [&](unsigned tile) {
    const Corner cluster = corner_of_tile<ClusterTile>(c, tile);
    return Corner{cluster.row + rank_in_cluster() * Plan::rows, cluster.column};
  };

  //@@ As in step 12, with a cluster for each worker. A block's barriers must be set up before the
  //@@ other block uses them, and must last until it has finished.
  //@@ begin
  memory.ring.set_up(cluster_blocks);
  sync_cluster();
  memory.work(factors, map_of_c, blockIdx.x / cluster_blocks, gridDim.x / cluster_blocks,
              count_blocks<ClusterTile>(c), corner_of);
  sync_cluster();
  //@@ end
}

void launch_clusters(Matrix<const Short> a, Matrix<const Short> b, Matrix<float> c) {
  const unsigned clusters = count_workers(
      count_blocks<ClusterTile>(c), gpu_attribute(cudaDevAttrMultiProcessorCount) / cluster_blocks);
  cudaLaunchAttribute shape{};
  shape.id = cudaLaunchAttributeClusterDimension;
  shape.val.clusterDim = {cluster_blocks, 1, 1};
  const cudaLaunchConfig_t launch{
      clusters * cluster_blocks, all_threads<Plan>, sizeof(Memory), nullptr, &shape, 1};
  WB_CUDA_CHECK(cudaFuncSetAttribute(multiply_in_clusters,
                                     cudaFuncAttributeMaxDynamicSharedMemorySize, sizeof(Memory)));
  WB_CUDA_CHECK(cudaLaunchKernelEx(&launch, multiply_in_clusters, factors_of<Plan>(a, b),
                                   tensor_map(c, Outbox::Sheet::rows), c));
}

void multiply(Matrix<const Short> a, Matrix<const Short> b, Matrix<float> c) {
  require_hopper("TMA");
  (is_large(c) ? launch_clusters : launch_sender<SmallPlan>)(a, b, c);
}

}  // namespace

WB_STEP(multiply);
