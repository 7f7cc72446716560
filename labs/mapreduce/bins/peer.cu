// CUB's histogram of even bins. Like the steps, it delivers its counts to the host.
#include <cub/device/device_histogram.cuh>

#include <mapreduce/gpu_input.cuh>

#include "bins.hpp"

namespace {

const auto count_samples = []<class T>(const Binning& binning, mr::OnGpu<mr::Values<T>>& samples) {
  const double range = binning.bins / binning.bins_per_unit;
  const T lowest = binning.minimum;
  const T highest =
      std::is_integral_v<T> ? std::round(binning.minimum + range) : binning.minimum + range;

  // These keep their memory after the first run, which is not timed.
  static mr::detail::Scratch scratch;
  static mr::detail::Scratch histogram;
  unsigned* of_chunk = histogram.room_for<unsigned>(binning.bins);
  Counts counts(binning.bins);
  samples.for_each_chunk([&](mr::Values<T> chunk) {
    std::size_t scratch_bytes = 0;
    const auto call_cub = [&](void* room) {
      return cub::DeviceHistogram::HistogramEven(room, scratch_bytes, chunk.data, of_chunk,
                                                 static_cast<int>(binning.bins + 1), lowest,
                                                 highest, static_cast<int>(chunk.count));
    };
    WB_CUDA_CHECK(call_cub(nullptr));
    WB_CUDA_CHECK(call_cub(scratch.room_for<char>(scratch_bytes)));
    std::ranges::transform(counts, mr::detail::download(of_chunk, binning.bins), counts.begin(),
                           std::plus<>());
  });
  return counts;
};

}  // namespace

WB_PEER("cub::DeviceHistogram", bins_step<mr::OnGpu>(mr::gpu_backend, count_samples));
