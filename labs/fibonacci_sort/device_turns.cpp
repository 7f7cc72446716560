#include "device_turns.hpp"

#include "fibonacci_sort.hpp"

#ifdef WB_HAVE_CUDA

#include <wb/cuda.hpp>
#include <wb/log.hpp>

namespace {

// On the host's clock, since that is what a caller with keys on the host waits for.
double time_copy(int* to, const int* from, std::size_t count, cudaMemcpyKind direction) {
  const auto copy = [&] {
    if (count > 0) WB_CUDA_CHECK(cudaMemcpy(to, from, count * sizeof(int), direction));
    WB_CUDA_CHECK(cudaDeviceSynchronize());
  };
  return wb::time_on_host(copy).milliseconds;
}

// The limit is what it takes just to move each key `trips` times to or from device memory.
wb::Work key_traffic(std::size_t count, int trips) {
  wb::Work work = wb::cuda::memory_traffic(trips * count * sizeof(int));
  work.amount = static_cast<double>(count);
  work.unit = key_rate_unit;
  return work;
}

std::size_t scratch_bytes_of(const DeviceSort& step, unsigned count) {
  const std::size_t bytes = step.scratch_bytes != nullptr ? step.scratch_bytes(count) : 0;
  if (bytes <= most_scratch_bytes(count)) return bytes;
  throw wb::Error("the step asks for " + std::to_string(bytes) + " bytes of scratch memory, and " +
                  std::to_string(count) + " keys allow " +
                  std::to_string(most_scratch_bytes(count)));
}

}  // namespace

void sort_on_device(const wb::Trial& trial, std::span<const int> input, int block_threads,
                    std::vector<int>& result) {
  const auto& step = trial.step<DeviceSort>();
  const auto count = static_cast<unsigned>(input.size());
  wb::cuda::DeviceBuffer<int> keys(count);
  wb::cuda::DeviceBuffer<char> scratch(scratch_bytes_of(step, count));
  if (block_threads != 0 && step.default_threads == 0) {
    wb::log(wb::Level::info,
            trial.name() + " has a fixed block size, so --threads leaves it alone");
  }
  const SortTask task{keys.data(), count, scratch.data(), scratch.size_bytes(),
                      block_threads != 0 ? block_threads : step.default_threads};

  const auto run_step = [&] {
    scratch.poison();
    WB_CUDA_CHECK(cudaDeviceSynchronize());
    const int* sorted = nullptr;
    const double upload = time_copy(keys.data(), input.data(), count, cudaMemcpyHostToDevice);
    const double sort = wb::cuda::time_on_device([&] { sorted = step.sort(task); }).milliseconds;
    const double download = time_copy(result.data(), sorted, count, cudaMemcpyDeviceToHost);
    return wb::Sample{sort,
                      {{"host_to_device", upload},
                       {"kernel", sort},
                       {"device_to_host", download},
                       {"round_trip", upload + sort + download}}};
  };
  trial.perform(
      {wb::cuda::device(), key_traffic(count, 2), run_step, [&] { return wb::as_column(result); }});
}

void make_terms_on_device(const wb::Trial& trial, std::vector<int>& result) {
  const auto make_terms = trial.step<DeviceTerms>();
  const auto count = static_cast<unsigned>(result.size());
  wb::cuda::DeviceBuffer<int> terms(count);
  const auto run_step = [&] {
    terms.poison();
    const double make =
        wb::cuda::time_on_device([&] { make_terms(terms.data(), count); }).milliseconds;
    const double download = time_copy(result.data(), terms.data(), count, cudaMemcpyDeviceToHost);
    return wb::Sample{
        make, {{"kernel", make}, {"device_to_host", download}, {"round_trip", make + download}}};
  };
  trial.perform(
      {wb::cuda::device(), key_traffic(count, 1), run_step, [&] { return wb::as_column(result); }});
}

#endif
