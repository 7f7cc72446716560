// thrust::cuda::par. Every algorithm waits for all streams, so the one named makes no difference.
#pragma once

#include <thrust/system/cpp/execution_policy.h>

THRUST_NAMESPACE_BEGIN
namespace cuda {

struct par_t : system::cpp::detail::execution_policy<par_t> {
  par_t on(cudaStream_t) const { return {}; }
  template <class Allocator>
  par_t operator()(Allocator&&) const {
    return {};
  }
};

static const par_t par;
static const par_t par_nosync;

}  // namespace cuda
THRUST_NAMESPACE_END
