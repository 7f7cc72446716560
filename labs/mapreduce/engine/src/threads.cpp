#include "mapreduce/threads.hpp"

#include <algorithm>
#include <exception>
#include <thread>
#include <vector>

#include "mapreduce/cluster.hpp"

#ifdef _OPENMP
#include <omp.h>
#endif

namespace mr {

int thread_count([[maybe_unused]] const Resources& resources) {
#ifdef _OPENMP
  if (resources.threads > 0) return resources.threads;
  // OpenMP knows what this rank is bound to, but not that unbound ranks share the node.
  const int of_node = static_cast<int>(std::thread::hardware_concurrency());
  if (cluster::ranks_on_node() == 1) return omp_get_max_threads();
  return std::clamp(of_node / cluster::ranks_on_node(), 1, omp_get_max_threads());
#else
  return 1;
#endif
}

void detail::on_threads(int threads, const std::function<void(int thread)>& work) {
  std::vector<std::exception_ptr> failures(threads);
#ifdef _OPENMP
#pragma omp parallel for num_threads(threads) schedule(static, 1)
#endif
  for (int thread = 0; thread < threads; ++thread) {
    try {
      work(thread);
    } catch (...) {
      failures[thread] = std::current_exception();
    }
  }
  for (const std::exception_ptr& failure : failures) {
    if (failure) std::rethrow_exception(failure);
  }
}

}  // namespace mr
