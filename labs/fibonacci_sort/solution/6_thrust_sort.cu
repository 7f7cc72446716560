// Step 6: let the library sort. For integers Thrust picks a radix sort, which needs a second array.
// Left alone it calls cudaMalloc and cudaFree in every sort, so we lend it memory instead.
#include <new>

#include <thrust/execution_policy.h>
#include <thrust/sort.h>

#include "fibonacci_sort.hpp"

namespace {

// An allocator that hands out the task's scratch memory, piece by piece.
class ScratchAllocator {
 public:
  using value_type = char;

  explicit ScratchAllocator(const SortTask& task) : task_(task) {}

  char* allocate(std::size_t bytes) {
    constexpr std::size_t alignment = 256;  // as cudaMalloc's
    const std::size_t start = (used_ + alignment - 1) / alignment * alignment;
    used_ = start + bytes;
    if (used_ > task_.scratch_bytes) throw std::bad_alloc();
    return static_cast<char*>(task_.scratch) + start;
  }
  void deallocate(char* /*memory*/, std::size_t /*bytes*/) {}

 private:
  SortTask task_;
  std::size_t used_ = 0;
};

const int* thrust_sort(const SortTask& task) {
  //@@ Call thrust::sort on the keys. The policy thrust::cuda::par_nosync(allocator) runs it on the
  //@@ GPU, takes temporary memory from that allocator, and does not wait for the end.
  //@@ begin
  ScratchAllocator allocator(task);
  thrust::sort(thrust::cuda::par_nosync(allocator), task.keys, task.keys + task.count);
  return task.keys;
  //@@ end
}

}  // namespace

// Thrust cannot be asked beforehand how much it needs.
WB_STEP(DeviceSort{thrust_sort, most_scratch_bytes});
