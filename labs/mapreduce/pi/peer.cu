// A kernel written for this job alone, on cuRAND's Philox, with two points a draw.
#include <curand_kernel.h>

#include "gpu_step.cuh"

namespace {

constexpr int block_threads = 256;
constexpr int blocks_per_sm = 8;

__device__ unsigned is_hit(unsigned x, unsigned y) {
  return std::uint64_t{x / 2} * (x / 2) + std::uint64_t{y / 2} * (y / 2) <
         Darts::radius * Darts::radius;
}

__global__ void throw_darts(Darts darts, mr::Indices draws, unsigned long long* total) {
  const uint2 key = make_uint2(darts.seed, darts.seed >> 32);
  const std::uint64_t end = draws[draws.count];
  unsigned hits = 0;

#pragma unroll 4
  for (std::uint64_t draw = draws[blockIdx.x * block_threads + threadIdx.x]; draw < end;
       draw += gridDim.x * block_threads) {
    const uint4 words = curand_Philox4x32_10(make_uint4(draw, draw >> 32, 0, 0), key);
    hits += is_hit(words.x, words.y) + (is_hit(words.z, words.w) & (draw < darts.points / 2));
  }
  for (int lanes = warpSize / 2; lanes > 0; lanes /= 2) hits += __shfl_down_sync(~0U, hits, lanes);
  if (threadIdx.x % warpSize == 0) atomicAdd(total, hits);
}

std::uint64_t count_hits(Darts darts, DrawsOnGpu& draws) {
  static wb::cuda::DeviceBuffer<unsigned long long> total(1);
  static const int blocks = blocks_per_sm * wb::cuda::attribute(cudaDevAttrMultiProcessorCount);
  WB_CUDA_CHECK(cudaMemsetAsync(total.data(), 0, total.size_bytes()));
  draws.for_each_chunk([&](mr::Indices chunk) {
    throw_darts<<<blocks, block_threads>>>(darts, chunk, total.data());
  });
  return mr::cluster::sum(total.download().front());
}

}  // namespace

WB_PEER("kernel on cuRAND", gpu_step<count_hits>);
