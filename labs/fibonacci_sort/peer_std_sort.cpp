#include <algorithm>

#include "fibonacci_sort.hpp"

WB_PEER("std::sort", HostSort([](std::span<int> keys) { std::sort(keys.begin(), keys.end()); }));
