// Shares records out among the threads of a rank.
#pragma once

#include <cstddef>
#include <functional>

#include "mapreduce/job.hpp"

namespace mr {

// What `resources` asks for, or else the processors that this rank has to itself. Without
// OpenMP, 1.
int thread_count(const Resources& resources);

namespace detail {

// Calls work(0) to work(threads - 1) side by side, and rethrows the first exception.
void on_threads(int threads, const std::function<void(int thread)>& work);

// A build must run on any x86-64, so the mappers are compiled a second time for newer ones.
#if defined(__x86_64__) && defined(__GNUC__) && !defined(__CUDACC__)
template <class Work>
[[gnu::target("avx2,fma"), gnu::flatten]] void with_avx2(const Work& work) {
  work();
}

template <class Work>
void with_widest_vectors(const Work& work) {
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) return with_avx2(work);
  work();
}
#else
template <class Work>
void with_widest_vectors(const Work& work) {
  work();
}
#endif

}  // namespace detail

// Calls work(thread, its stretch of `count` records) on each thread.
template <class Work>
void for_each_stretch(int threads, std::size_t count, const Work& work) {
  detail::on_threads(threads, [&](int thread) { work(thread, even_part(count, thread, threads)); });
}

}  // namespace mr
