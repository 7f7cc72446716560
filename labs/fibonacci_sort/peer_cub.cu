// CUB's radix sort on the same terms as the steps: its scratch memory is allocated beforehand, it
// may overwrite the keys, and it may leave the result in either buffer.
#include <cub/device/device_radix_sort.cuh>

#include <wb/cuda_check.hpp>

#include "fibonacci_sort.hpp"

namespace {

std::size_t scratch_bytes(unsigned count) {
  cub::DoubleBuffer<int> buffers;
  std::size_t table_bytes = 0;
  WB_CUDA_CHECK(cub::DeviceRadixSort::SortKeys(nullptr, table_bytes, buffers, count));
  return count * sizeof(int) + table_bytes;
}

const int* sort(const SortTask& task) {
  int* const spare = static_cast<int*>(task.scratch);
  cub::DoubleBuffer<int> buffers(task.keys, spare);
  std::size_t table_bytes = task.scratch_bytes - task.count * sizeof(int);
  WB_CUDA_CHECK(
      cub::DeviceRadixSort::SortKeys(spare + task.count, table_bytes, buffers, task.count));
  return buffers.Current();
}

}  // namespace

WB_PEER("cub::DeviceRadixSort", DeviceSort{sort, scratch_bytes});
