#include "runner.hpp"

#ifdef WB_HAVE_CUDA
#include <optional>

#include <wb/cuda.hpp>

namespace {

template <class T>
class CudaRunner : public Runner<T> {
 public:
  CudaRunner(Operands<T> operands, CudaStep step) : operands_(operands), step_(step) {
    const wb::Sample set_up = wb::time_on_host([&] {
      this->device = wb::cuda::device();
      wb::cuda::require_memory(operands.total_bytes());
      a_.emplace(operands.a.values.size());
      b_.emplace(operands.b.values.size());
      c_.emplace(operands.result_size());
    });
    const wb::Sample upload = wb::time_on_host([&] {
      a_->upload(operands.a.values);
      b_->upload(operands.b.values);
      WB_CUDA_CHECK(cudaDeviceSynchronize());
    });
    this->preparation = {{"set_up", set_up.milliseconds}, {"host_to_device", upload.milliseconds}};
    this->result = operands.allocate_result();
  }

  double compute(std::size_t rows) override {
    c_->poison();
    const Product<T> product = operands_.at(a_->data(), b_->data(), c_->data(), rows);
    return wb::cuda::time_on_device([&] { step_(product); }).milliseconds;
  }

  void fetch() override { c_->download_to(this->result); }

 private:
  Operands<T> operands_;
  CudaStep step_;
  std::optional<wb::cuda::DeviceBuffer<T>> a_, b_, c_;
};

}  // namespace
#endif

template <class T>
std::unique_ptr<Runner<T>> cuda_runner([[maybe_unused]] const wb::Trial& trial,
                                       [[maybe_unused]] Operands<T> operands, const Settings&) {
#ifdef WB_HAVE_CUDA
  if (trial.is<CudaStep>())
    return std::make_unique<CudaRunner<T>>(operands, trial.step<CudaStep>());
#endif
  return nullptr;
}

MATMUL_INSTANTIATE(cuda_runner);
