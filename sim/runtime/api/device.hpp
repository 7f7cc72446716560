// The state behind the runtime API, and what its parts share.
#pragma once

#include <functional>
#include <mutex>
#include <string>

#include "api/stream_order.hpp"
#include "checks/host_checks.hpp"
#include "checks/signals.hpp"
#include "execution/access.hpp"
#include "memory/arena.hpp"
#include "settings.hpp"
#include "wb_sim/runtime_api.h"

namespace wb::sim {

struct Device {
  Device() { catch_faults(); }

  std::recursive_mutex mutex;
  // A kernel's fault ends all further work. The host learns of it when it next waits.
  cudaError_t fault = cudaSuccess;
  bool fault_known = false;
  std::string unprinted;  // from device printf
  Clock host;             // what the host has waited for
};

inline Device& device() {
  return immortal<Device>();
}

cudaError_t remember_error(cudaError_t error);

// The frame of every API function. `body` gets the address that the program called from.
template <class Body>
[[gnu::always_inline]] inline cudaError_t api_call(Body body) {
  const std::lock_guard lock(device().mutex);
  const cudaError_t status = device().fault_known ? device().fault : body(caller());
  close_memory();
  return remember_error(status);
}

// Adds work to a stream: it runs now, unless the stream is being captured.
using Task = std::function<void(const Turn&)>;
cudaError_t enqueue(cudaStream_t stream, Task task);
bool is_capturing(cudaStream_t stream);
cudaError_t wait_for_stream(cudaStream_t stream);
cudaError_t wait_for_device();
void print_device_output();

Buffer* create_buffer(std::size_t bytes, MemoryKind kind, std::uintptr_t site);
// Reports and refuses anything but the start of a live buffer of that sort.
cudaError_t destroy_buffer(void* pointer, MemoryKind kind, const char* function,
                           std::uintptr_t site);

}  // namespace wb::sim
