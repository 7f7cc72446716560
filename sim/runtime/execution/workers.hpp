#pragma once

#include <functional>

namespace wb::sim {

// Runs `job` on an idle thread of the simulator's own, or on a new one.
void start_worker(std::function<void()> job);

}  // namespace wb::sim
