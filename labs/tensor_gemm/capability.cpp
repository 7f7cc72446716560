#include "capability.hpp"

#include <fmt/format.h>
#include <wb/cuda.hpp>

namespace {

int gpu_capability() {
  return 10 * gpu_attribute(cudaDevAttrComputeCapabilityMajor) +
         gpu_attribute(cudaDevAttrComputeCapabilityMinor);
}

}  // namespace

int gpu_attribute(cudaDeviceAttr which) {
  return wb::cuda::attribute(which);
}

void require_capability(int least, const char* feature, std::initializer_list<int> architectures) {
  const int of_gpu = gpu_capability();
  int of_build = *architectures.begin() / 10;
  for (const int architecture : architectures) {
    if (architecture / 10 <= of_gpu) of_build = architecture / 10;
  }
  if (of_gpu >= least && of_build >= least) return;

  const auto need = fmt::format("{} needs compute capability {:.1f}", feature, least / 10.0);
  if (of_gpu < least) {
    throw wb::Unavailable(fmt::format("{}, and this GPU has {:.1f}", need, of_gpu / 10.0));
  }
  throw wb::Unavailable(fmt::format(
      "{}, and this build is for {:.1f}. Run: cmake build -DCMAKE_CUDA_ARCHITECTURES={}", need,
      of_build / 10.0, of_gpu));
}

void require_hopper(const char* feature) {
  constexpr int hopper = 90;
  if (gpu_capability() == hopper) return;
  throw wb::Unavailable(fmt::format(
      "this step's {} needs compute capability 9.0, as of an H100, and this GPU has {:.1f}",
      feature, gpu_capability() / 10.0));
}
