// NPP's box filter. It repeats the border's pixels where the lab leaves them out, so only the
// interior of its result is checked.
#include <nppi_filtering_functions.h>

#include <algorithm>
#include <string>

#include <wb/cuda.hpp>

#include "blur.hpp"

namespace {

// NPP has a second filter for large windows. On an H100 it is the faster one past this radius.
constexpr int largest_plain_radius = 4;

void check(NppStatus status) {
  if (status == NPP_SUCCESS) return;
  throw wb::Unavailable("NPP refuses this image, with status " + std::to_string(status));
}

NppStreamContext default_stream_context() {
  using wb::cuda::attribute;
  NppStreamContext context{};
  context.nCudaDeviceId = wb::cuda::current_device_index();
  context.nMultiProcessorCount = attribute(cudaDevAttrMultiProcessorCount);
  context.nMaxThreadsPerMultiProcessor = attribute(cudaDevAttrMaxThreadsPerMultiProcessor);
  context.nMaxThreadsPerBlock = attribute(cudaDevAttrMaxThreadsPerBlock);
  context.nSharedMemPerBlock = attribute(cudaDevAttrMaxSharedMemoryPerBlock);
  context.nCudaDevAttrComputeCapabilityMajor = attribute(cudaDevAttrComputeCapabilityMajor);
  context.nCudaDevAttrComputeCapabilityMinor = attribute(cudaDevAttrComputeCapabilityMinor);
  return context;
}

std::size_t scratch_bytes(Shape shape, int radius) {
  if (shape.channels != 3) throw wb::Unavailable("it is set up for three channels only");
  if (radius > (std::min(shape.width, shape.height) - 1) / 2) {
    throw wb::Unavailable("every window crosses the border, which NPP treats differently");
  }
  int bytes = 0;
  if (radius > largest_plain_radius) {
    check(nppiFilterBoxBorderAdvancedGetDeviceBufferSize({shape.width, shape.height},
                                                         shape.channels, &bytes));
  }
  return bytes;
}

void blur(const std::uint8_t* input, std::uint8_t* output, Shape shape, int radius, void* scratch) {
  static const NppStreamContext context = default_stream_context();
  const NppiSize size{shape.width, shape.height};
  const NppiSize mask{2 * radius + 1, 2 * radius + 1};
  const NppiPoint centre{radius, radius};
  if (radius <= largest_plain_radius) {
    check(nppiFilterBoxBorder_8u_C3R_Ctx(input, shape.pitch, size, {0, 0}, output, shape.pitch,
                                         size, mask, centre, NPP_BORDER_REPLICATE, context));
  } else {
    check(nppiFilterBoxBorderAdvanced_8u_C3R_Ctx(
        input, shape.pitch, size, {0, 0}, output, shape.pitch, size, mask, centre,
        NPP_BORDER_REPLICATE, static_cast<Npp8u*>(scratch), context));
  }
}

}  // namespace

WB_PEER("NPP FilterBoxBorder", Blur{blur, scratch_bytes});
