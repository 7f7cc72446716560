// device_vector and universal_vector take their memory from the simulator.
#pragma once

#include <thrust/detail/config.h>
#include <thrust/mr/memory_resource.h>
#include <thrust/system/cpp/memory_resource.h>

THRUST_NAMESPACE_BEGIN

template <class Pointer, cudaMemoryType Type>
class simulated_memory_resource final : public mr::memory_resource<Pointer> {
 public:
  Pointer do_allocate(std::size_t bytes, std::size_t = 0) override {
    void* memory = nullptr;
    const cudaError_t status = Type == cudaMemoryTypeDevice    ? cudaMalloc(&memory, bytes)
                               : Type == cudaMemoryTypeManaged ? cudaMallocManaged(&memory, bytes)
                                                               : cudaMallocHost(&memory, bytes);
    if (status != cudaSuccess) throw std::bad_alloc();
    return Pointer(memory);
  }

  void do_deallocate(Pointer pointer, std::size_t, std::size_t) override {
    (Type == cudaMemoryTypeHost ? cudaFreeHost : cudaFree)(pointer.get());
  }
};

using device_memory_resource = simulated_memory_resource<cpp::pointer<void>, cudaMemoryTypeDevice>;
using universal_memory_resource =
    simulated_memory_resource<cpp::universal_pointer<void>, cudaMemoryTypeManaged>;
using universal_host_pinned_memory_resource =
    simulated_memory_resource<cpp::universal_pointer<void>, cudaMemoryTypeHost>;

THRUST_NAMESPACE_END
