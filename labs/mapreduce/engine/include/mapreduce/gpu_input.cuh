// A rank's share of an input on its GPU: resident if it fits, and otherwise a chunk at a time.
#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <vector>

#include <wb/cuda.hpp>

#include "mapreduce/backend.hpp"
#include "mapreduce/cluster.hpp"
#include "mapreduce/job.hpp"

namespace mr {
namespace detail {

// The ranks of a node take its GPUs in turn. Returns how many ranks may share this one.
inline int select_gpu() {
  int gpus = 0;
  WB_CUDA_CHECK(cudaGetDeviceCount(&gpus));
  if (cluster::ranks_on_node() > 1) WB_CUDA_CHECK(cudaSetDevice(cluster::rank_on_node() % gpus));
  return (cluster::ranks_on_node() + gpus - 1) / gpus;
}

inline std::size_t device_budget(const Resources& resources) {
  const int sharers = select_gpu();
  std::size_t free = 0;
  std::size_t total = 0;
  WB_CUDA_CHECK(cudaMemGetInfo(&free, &total));
  const std::size_t fair_share = free / 10 * 9 / sharers;
  return resources.device_bytes == 0 ? fair_share : std::min(resources.device_bytes, fair_share);
}

// Device memory that is kept from call to call, because cudaMalloc takes longer than many a job.
class Scratch {
 public:
  template <class T>
  T* room_for(std::size_t count) {
    if (!bytes_ || bytes_->size() < count * sizeof(T)) bytes_.emplace(count * sizeof(T));
    return reinterpret_cast<T*>(bytes_->data());
  }

  template <class T>
  T* upload(const T* values, std::size_t count) {
    T* copy = room_for<T>(count);
    if (count == 0) return copy;
    // This has read pageable memory when it returns, but need not wait for earlier kernels.
    WB_CUDA_CHECK(cudaMemcpyAsync(copy, values, count * sizeof(T), cudaMemcpyHostToDevice));
    return copy;
  }

 private:
  std::optional<wb::cuda::DeviceBuffer<std::byte>> bytes_;
};

template <class T>
std::vector<T> download(const T* values, std::size_t count) {
  std::vector<T> copy(count);
  WB_CUDA_CHECK(cudaMemcpy(copy.data(), values, count * sizeof(T), cudaMemcpyDeviceToHost));
  return copy;
}

// A word of host memory that kernels can write, so that reading it costs no copy.
inline auto make_pinned_flag() {
  int* flag = nullptr;
  WB_CUDA_CHECK(cudaMallocHost(&flag, sizeof *flag));
  *flag = 0;
  return std::shared_ptr<int>(flag, [](int* pinned) { cudaFreeHost(pinned); });
}

// For kernels with a thread for each item.
inline constexpr unsigned item_block_threads = 256;

inline unsigned blocks_for(std::size_t items) {
  return (items + item_block_threads - 1) / item_block_threads;
}

__device__ inline std::size_t thread_index() {
  return std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
}

template <class T>
__global__ void store_by_column(Rows<T> rows, T* columns, std::size_t column_stride) {
  const std::size_t i = thread_index();
  if (i >= rows.count) return;
  for (unsigned column = 0; column < rows.width; ++column) {
    columns[column * column_stride + i] = rows[i][column];
  }
}

template <class Function, class Input, class Result>
__global__ void map_records(Function function, Input records, Result* results) {
  const std::size_t i = thread_index();
  if (i < records.count) results[i] = function(records[i]);
}

// What the paths keep on the device between calls.
struct Workspace {
  Scratch side;
  Scratch totals;
  Scratch locks;
  Scratch outcome;
  Scratch per_record;
  Scratch keys;
  Scratch values;
  Scratch per_record_text;
  Scratch key_text;
  Scratch run_lengths;
  std::shared_ptr<int> strayed = make_pinned_flag();

  template <class Job>
  Job with_side_table(Job job) {
    if constexpr (HasSideTable<Job>) job.side.data = side.upload(job.side.data, job.side.count);
    return job;
  }
};

// A rank's device memory. One half is for the input, the other to work in.
class GpuPlace {
 public:
  explicit GpuPlace(const Resources& resources) : half_budget_(device_budget(resources) / 2) {}

  std::size_t input_bytes() const { return half_budget_; }
  // What a path may allocate. More than 4 GiB would make it no faster.
  std::size_t working_bytes() const { return std::min<std::uint64_t>(half_budget_, 1ULL << 32); }
  Workspace& workspace() { return workspace_; }

 private:
  std::size_t half_budget_;
  Workspace workspace_;
};

// Calls visit(records on the device) in order, in pieces that have `bytes_per_record` each to
// spare.
template <class Place, class Visit>
void for_each_piece(Place& input, std::size_t bytes_per_record, Visit visit) {
  const std::size_t most = std::max<std::size_t>(1, input.working_bytes() / bytes_per_record);
  input.for_each_chunk([&](const typename Place::Chunk& chunk) {
    for (std::size_t first = 0; first < chunk.count; first += most) {
      visit(chunk.slice(first, std::min(most, chunk.count - first)));
    }
  });
}

}  // namespace detail

inline constexpr Backend gpu_backend{[] {
                                       detail::select_gpu();
                                       return wb::cuda::device();
                                     },
                                     wb::cuda::time_on_device, wb::cuda::memory_traffic};

// The records must outlive this. After changing them, call reload().
template <class Input>
class OnGpu : public detail::GpuPlace {
 public:
  using Chunk = Input;

  explicit OnGpu(Input records, const Resources& resources = {})
      : GpuPlace(resources),
        records_(records),
        chunk_records_(std::max<std::size_t>(1, records_that_fit(records))) {
    reload();
  }

  void reload() {
    if (records_.count > 0 && records_.count <= chunk_records_) resident_ = upload(records_);
  }

  // Calls visit(records on the device) for each chunk, in order. No chunk is empty.
  template <class Visit>
  void for_each_chunk(Visit visit) {
    if (resident_) return visit(*resident_);
    for (std::size_t first = 0; first < records_.count; first += chunk_records_) {
      visit(upload(records_.slice(first, std::min(chunk_records_, records_.count - first))));
    }
  }

  bool is_resident() const { return resident_.has_value(); }

 private:
  // Indices need no memory, but a GPU that drives a screen stops a kernel that runs for seconds.
  std::size_t records_that_fit(const Indices& /*records*/) const { return 0xFFFF'0000; }
  template <class T>
  std::size_t records_that_fit(const Values<T>& /*records*/) const {
    return input_bytes() / sizeof(T);
  }
  template <class T>
  std::size_t records_that_fit(const Rows<T>& records) const {
    return input_bytes() / (records.width * sizeof(T));
  }
  template <class Inner>
  std::size_t records_that_fit(const NumberedRecords<Inner>& numbered) const {
    return records_that_fit(numbered.records);
  }

  Indices upload(const Indices& chunk) { return chunk; }
  template <class T>
  Values<T> upload(const Values<T>& chunk) {
    return {chunk_.upload(chunk.data, chunk.count), chunk.count};
  }
  template <class T>
  Rows<T> upload(const Rows<T>& chunk) {
    constexpr std::size_t staged_bytes = 16 << 20;
    const std::size_t staged_rows =
        1 + std::min(staged_bytes, input_bytes() / 8) / (chunk.width * sizeof(T));
    // An odd multiple of 32: columns start on a cache line, and not all on the same set of lines.
    const std::size_t column_stride = ((chunk.count + 31) / 32 | 1) * 32;
    T* columns = chunk_.room_for<T>(column_stride * chunk.width);
    for (std::size_t first = 0; first < chunk.count; first += staged_rows) {
      Rows<T> rows = chunk.slice(first, std::min(staged_rows, chunk.count - first));
      rows.data = staging_.upload(rows.data, rows.count * rows.width);
      detail::store_by_column<<<detail::blocks_for(rows.count), detail::item_block_threads>>>(
          rows, columns + first, column_stride);
      WB_CUDA_CHECK(cudaGetLastError());
    }
    return {columns, chunk.count, chunk.width, 1, column_stride};
  }
  template <class Inner>
  NumberedRecords<Inner> upload(const NumberedRecords<Inner>& chunk) {
    return {upload(chunk.records), chunk.first_number};
  }

  Input records_;
  std::size_t chunk_records_;
  detail::Scratch chunk_;
  detail::Scratch staging_;
  std::optional<Input> resident_;
};

// A job that only maps: function(record) for each of this rank's records, in order.
template <class Function, class Input>
auto map_each(const Function& function, OnGpu<Input>& input) {
  using Chunk = typename OnGpu<Input>::Chunk;
  using Result = decltype(function(Chunk()[0]));
  detail::Workspace& workspace = input.workspace();
  const Function on_device = workspace.with_side_table(function);
  std::vector<Result> results;
  detail::for_each_piece(input, sizeof(Result), [&](const Chunk& piece) {
    Result* mapped = workspace.per_record.room_for<Result>(piece.count);
    detail::map_records<<<detail::blocks_for(piece.count), detail::item_block_threads>>>(
        on_device, piece, mapped);
    WB_CUDA_CHECK(cudaGetLastError());
    results.resize(results.size() + piece.count);
    WB_CUDA_CHECK(cudaMemcpy(results.data() + results.size() - piece.count, mapped,
                             piece.count * sizeof(Result), cudaMemcpyDeviceToHost));
  });
  return results;
}

}  // namespace mr
