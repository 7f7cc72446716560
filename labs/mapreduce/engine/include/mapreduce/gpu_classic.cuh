// The classic path on a GPU: map into arrays of keys and values, sort by key, reduce by key.
// This is the engine's only header that needs Thrust, which is slow to compile.
#pragma once

#include <thrust/execution_policy.h>
#include <thrust/reduce.h>
#include <thrust/scan.h>
#include <thrust/sort.h>

#include "mapreduce/gpu_input.cuh"
#include "mapreduce/rounds.hpp"
#include "mapreduce/shuffle.hpp"

namespace mr {
namespace detail {

// A mapper may emit any number of pairs, so it runs twice: once to count them, and once, when a
// scan of the counts has given each record its place, to write them.
struct PairCounter {
  std::size_t count = 0;

  template <class Key, class Value>
  WB_HOST_DEVICE void operator()(const Key& /*key*/, const Value& /*value*/) {
    ++count;
  }
};

template <class Key, class Value>
struct PairWriter {
  Key* keys;
  Value* values;

  WB_HOST_DEVICE void operator()(const Key& key, const Value& value) {
    *keys++ = key;
    *values++ = value;
  }
};

template <class Job, class Input>
__global__ void count_pairs(Job job, Input records, std::size_t* counts) {
  const std::size_t i = thread_index();
  if (i >= records.count) return;
  PairCounter emit;
  job.map(records[i], emit);
  counts[i] = emit.count;
}

template <class Job, class Input>
__global__ void write_pairs(Job job, Input records, const std::size_t* ends,
                            typename Job::Key* keys, typename Job::Value* values) {
  const std::size_t i = thread_index();
  if (i >= records.count) return;
  const std::size_t first = i == 0 ? 0 : ends[i - 1];
  PairWriter<typename Job::Key, typename Job::Value> emit{keys + first, values + first};
  job.map(records[i], emit);
}

template <class Key>
struct SameKey {
  WB_HOST_DEVICE bool operator()(const Key& a, const Key& b) const { return !(a < b) && !(b < a); }
};

template <class Job>
struct Reducer {
  using Value = typename Job::Value;
  Job job;

  WB_HOST_DEVICE Value operator()(const Value& a, const Value& b) const { return job.reduce(a, b); }
};

// A pair exists three times: as mapped, in the sort's own buffer, and as reduced.
template <class Job>
inline constexpr std::size_t bytes_per_pair = 3 * (sizeof(typename Job::Key) +
                                                   sizeof(typename Job::Value));

template <class Job, class Input>
void map_sort_reduce(const Job& job, const Input& records, OnGpu<Input>& input,
                     PairSorter<Job>& results) {
  using Key = typename Job::Key;
  using Value = typename Job::Value;
  Workspace& workspace = input.workspace();
  const unsigned blocks = blocks_for(records.count);

  auto* ends = workspace.per_record.room_for<std::size_t>(records.count);
  count_pairs<<<blocks, item_block_threads>>>(job, records, ends);
  WB_CUDA_CHECK(cudaGetLastError());
  thrust::inclusive_scan(thrust::device, ends, ends + records.count, ends);
  const std::size_t pairs = download(ends + records.count - 1, 1).front();
  if (pairs == 0) return;

  const std::size_t needed = records.count * sizeof *ends + pairs * bytes_per_pair<Job>;
  if (needed > input.working_bytes() && records.count > 1) {
    const std::size_t parts = std::min(records.count, needed / input.working_bytes() + 1);
    for (std::size_t index = 0; index < parts; ++index) {
      const Indices part = even_part(records.count, index, parts);
      map_sort_reduce(job, records.slice(part.first, part.count), input, results);
    }
    return;
  }

  Key* keys = workspace.keys.room_for<Key>(2 * pairs);
  Value* values = workspace.values.room_for<Value>(2 * pairs);
  write_pairs<<<blocks, item_block_threads>>>(job, records, ends, keys, values);
  WB_CUDA_CHECK(cudaGetLastError());

  // Stable, so that a reducer need not be commutative.
  thrust::stable_sort_by_key(thrust::device, keys, keys + pairs, values);

  Key* distinct_keys = keys + pairs;
  Value* reduced_values = values + pairs;
  const auto end = thrust::reduce_by_key(thrust::device, keys, keys + pairs, values, distinct_keys,
                                         reduced_values, SameKey<Key>(), Reducer<Job>{job});
  const std::size_t distinct = end.first - distinct_keys;
  const std::vector<Key> host_keys = download(distinct_keys, distinct);
  const std::vector<Value> host_values = download(reduced_values, distinct);
  for (std::size_t i = 0; i < distinct; ++i) results(host_keys[i], host_values[i]);
}

}  // namespace detail

// One pair for each key that any rank emitted, sorted by key.
template <class Job, class Input>
Pairs<Job> map_reduce(const Job& job, OnGpu<Input>& input) {
  const Job on_device = input.workspace().with_side_table(job);
  detail::PairSorter results(job);
  input.for_each_piece(sizeof(std::size_t) + detail::bytes_per_pair<Job>, [&](const Input& piece) {
    detail::map_sort_reduce(on_device, piece, input, results);
  });
  return detail::reduce_across_ranks(job, results.finish());
}

}  // namespace mr
