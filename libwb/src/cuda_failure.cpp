#include "wb/cuda_failure.hpp"

#include <fmt/core.h>

#include "wb/error.hpp"

namespace wb::cuda {
namespace {

// The values of cudaError_t, which CUDA keeps from release to release.
enum Code {
  invalid_value = 1,
  memory_allocation = 2,
  invalid_configuration = 9,
  stub_library = 34,
  insufficient_driver = 35,
  devices_unavailable = 46,
  no_device = 100,
  no_kernel_image = 209,
  unsupported_ptx_version = 222,
  illegal_address = 700,
  launch_out_of_resources = 701,
  misaligned_address = 716,
  launch_failure = 719,
  system_driver_mismatch = 803,
};

const char* why_no_gpu(int code) {
  switch (code) {
    case stub_library:
    case insufficient_driver:
      return "there is no NVIDIA driver here, or it is older than this CUDA toolkit (nvidia-smi "
             "shows the newest CUDA that a driver supports)";
    case no_device:
      return "the NVIDIA driver sees no GPU (on a cluster, ask for a GPU node; in a container, "
             "pass --gpus all; elsewhere, look at CUDA_VISIBLE_DEVICES)";
    case devices_unavailable:
      return "another program has the GPU to itself";
    case system_driver_mismatch:
      return "the NVIDIA driver's parts are of different versions (a restart usually mends that)";
    default:
      return nullptr;
  }
}

const char* advice(int code) {
  switch (code) {
    case invalid_value:
    case invalid_configuration:
      return "If this follows a launch: a grid needs at least one block, and a block takes 1 to "
             "1024 threads and, unless raised, 48 KB of shared memory.";
    case memory_allocation:
      return "The device has less free memory than was asked for.";
    case no_kernel_image:
      return "The program was built for another GPU. Build it on this machine, or set "
             "CMAKE_CUDA_ARCHITECTURES to this GPU's compute capability.";
    case unsupported_ptx_version:
      return "The driver is older than the toolkit. Update it, or set CMAKE_CUDA_ARCHITECTURES to "
             "this GPU's compute capability.";
    case launch_out_of_resources:
      return "The block needs more registers than an SM has. Use fewer threads a block.";
    case illegal_address:
    case misaligned_address:
    case launch_failure:
      return "An earlier kernel made a bad memory access. `./wb check --on sim` or `./wb check "
             "--sanitize` names its line.";
    default:
      return nullptr;
  }
}

}  // namespace

void throw_failure(int code, const char* description, const char* call, const char* file,
                   int line) {
  if (const char* reason = why_no_gpu(code)) {
    throw Unavailable(
        fmt::format("{}. Without a GPU, ./wb runs CUDA on the simulator: --on sim", reason));
  }
  std::string message = fmt::format("{}:{}: {} failed: {}", file, line, call, description);
  if (const char* next = advice(code)) message += fmt::format("\n  {}", next);
  throw Error(message);
}

}  // namespace wb::cuda
