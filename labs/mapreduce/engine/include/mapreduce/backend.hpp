#pragma once

#include <cstddef>
#include <functional>

#include <wb/benchmark.hpp>

namespace mr {

// How a lab's main.cpp names and times the processor of a step without knowing which it is.
struct Backend {
  wb::Device (*open)();  // throws wb::Unavailable if there is none
  wb::Sample (*time)(const std::function<void()>& action);
  wb::Work (*memory_traffic)(std::size_t bytes);
};

inline constexpr Backend cpu_backend{wb::host_device, wb::time_on_host, [](std::size_t bytes) {
                                       return wb::Work{static_cast<double>(bytes), "GB/s"};
                                     }};

}  // namespace mr
