// A group's copy into shared memory. It is made at once; wait() is the barrier that publishes it.
#pragma once

#include "../cooperative_groups.h"

namespace cooperative_groups {

template <class Group, class T>
WB_SIM_INLINE void memcpy_async(const Group& group, T* to, const T* from, size_t bytes) {
  for (size_t i = group.thread_rank(); i < bytes / sizeof(T); i += group.size()) to[i] = from[i];
}

template <class Group>
WB_SIM_INLINE void wait(const Group& group, int line = __builtin_LINE()) {
  group.sync(line);
}

template <unsigned Stage, class Group>
WB_SIM_INLINE void wait_prior(const Group& group, int line = __builtin_LINE()) {
  group.sync(line);
}

}  // namespace cooperative_groups
