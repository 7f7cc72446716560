// What a job's combine() is usually made of.
#pragma once

#include <concepts>

#include <cuda_runtime.h>

namespace mr {

// atomicAdd for any 32- or 64-bit number in global or shared memory.
template <class T>
__device__ void atomic_add(T* total, T value) {
  if constexpr (!std::integral<T> || sizeof(T) == 4) {
    atomicAdd(total, value);
  } else if (!__isShared(total)) {
    atomicAdd(reinterpret_cast<unsigned long long*>(total), value);
  } else {
    // Shared memory has no 64-bit addition: atomicAdd would compare and swap until it succeeds.
    // Two 32-bit additions with a carry never retry, and are right once all threads have finished.
    auto* halves = reinterpret_cast<unsigned*>(total);
    const auto bits = static_cast<unsigned long long>(value);
    const unsigned low_before = atomicAdd(&halves[0], static_cast<unsigned>(bits));
    const unsigned high = (bits + low_before) >> 32;
    if (high != 0) atomicAdd(&halves[1], high);
  }
}

}  // namespace mr
