#include <mapreduce/gpu_classic.cuh>
#include <mapreduce/gpu_combine.cuh>

#include "engines.hpp"

namespace {

struct AtomicSums : WeightedSums {
  __device__ void combine(Value* total, Value value) const { mr::atomic_add(total, value); }
};

class CudaEngine : public EngineOn<mr::OnGpu, AtomicSums> {
 public:
  using EngineOn::EngineOn;

  mr::RoundsRun iterate(std::vector<std::int64_t>& factors, mr::RoundLimit limit,
                        mr::Indices indices) const override {
    return mr::iterate_on_device(AtomicSums(), factors, limit, *place(indices));
  }
};

}  // namespace

std::unique_ptr<Engine> make_cuda_engine(mr::Resources resources) {
  mr::gpu_backend.open();
  return std::make_unique<CudaEngine>(resources);
}
