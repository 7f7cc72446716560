// Copies from global to shared memory that land only when the thread waits for them.
#pragma once

#include "cuda_runtime.h"
#include "wb_sim/entry_points.h"

WB_SIM_INLINE void __pipeline_memcpy_async(void* shared, const void* global, size_t bytes,
                                           size_t zero_bytes = 0) {
  wb::sim::async_copy(shared, global, bytes, zero_bytes);
}
WB_SIM_INLINE void __pipeline_commit() {
  wb::sim::async_commit();
}
WB_SIM_INLINE void __pipeline_wait_prior(size_t newest_groups_left) {
  wb::sim::async_wait(newest_groups_left);
}
