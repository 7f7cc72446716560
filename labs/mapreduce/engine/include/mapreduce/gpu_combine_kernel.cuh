// The fast path's kernel. A pair is reduced where it is emitted, in registers or in its block's
// table in shared memory. Global memory sees each key once a block.
#pragma once

#include <cstring>

#include <wb/kernel.cuh>

#include "mapreduce/gpu_input.cuh"
#include "mapreduce/job.hpp"

namespace mr::detail {

inline constexpr unsigned combine_block_threads = 512;
inline constexpr unsigned lock_count = 256;

template <class Job>
concept HasAtomicCombiner = requires(const Job& job, typename Job::Value* total) {
  job.combine(total, *total);
};

// Totals that many threads reduce into. With `copies` of each, side by side, lanes that emit one
// key at the same time meet neither at an address nor at a bank.
template <class Job>
struct SharedTotals {
  using Value = typename Job::Value;

  Value* slots;
  unsigned copies;
  unsigned* locks;  // only for a job without combine()

  __device__ void add(const Job& job, unsigned slot, const Value& value) const {
    if constexpr (HasAtomicCombiner<Job>) {
      job.combine(&slots[slot], value);
    } else {
      unsigned* lock = &locks[slot % lock_count];
      for (bool done = false; !done;) {
        if (atomicCAS(lock, 0, 1) != 0) continue;
        __threadfence();
        slots[slot] = job.reduce(slots[slot], value);
        __threadfence();
        atomicExch(lock, 0);
        done = true;
      }
    }
  }
};

// Where the side table, the totals and the locks lie in a block's shared memory.
struct BlockLayout {
  unsigned side_bytes = 0;  // 0: the side table stays in global memory
  unsigned copies = 0;      // 0: so do the totals
  unsigned locks_offset = 0;
  unsigned bytes = 0;
};

template <class Job>
struct Destination {
  SharedTotals<Job> totals;
  unsigned keys;
  int* strayed;
};

// The `emit` that a mapper gets. With `hold`, a run of equal keys is reduced in registers.
template <class Job, bool hold>
struct CombiningEmitter {
  using Key = typename Job::Key;
  using Value = typename Job::Value;

  const Job& job;
  SharedTotals<Job> totals;
  unsigned keys;
  Value held_value;
  Key held_key = 0;
  Key largest_key = 0;

  WB_HOST_DEVICE void operator()([[maybe_unused]] Key key, [[maybe_unused]] const Value& value) {
#ifdef __CUDA_ARCH__
    if constexpr (!hold) {
      pass_on(key, value);
    } else if (key == held_key) {
      held_value = job.reduce(held_value, value);
    } else {
      pass_on(held_key, held_value);
      held_key = key;
      held_value = value;
    }
#endif
  }

  __device__ void pass_on(Key key, const Value& value) {
    largest_key = key > largest_key ? key : largest_key;
    const unsigned safe_key = key < keys - 1 ? key : keys - 1;
    totals.add(job, safe_key * totals.copies + (threadIdx.x & (totals.copies - 1)), value);
  }
};

template <class Job, class Input, class Emit>
__device__ void map_share(const Job& job, const Input& records, Emit& emit, std::size_t first = 0) {
  const std::size_t threads = std::size_t{gridDim.x} * combine_block_threads;
  // The blocks get warps' worth in turn, so that they share what is left after the last full round.
  const unsigned warp = threadIdx.x / wb::warp_threads * gridDim.x + blockIdx.x;
  const unsigned lane = threadIdx.x % wb::warp_threads;
  if constexpr (requires { job.map_two(records[first], records[first], emit); }) {
    std::size_t i = first + 2 * warp * wb::warp_threads + lane;
    for (; i + wb::warp_threads < records.count; i += 2 * threads)
      job.map_two(records[i], records[i + wb::warp_threads], emit);
    if (i < records.count) job.map(records[i], emit);
  } else {
    for (std::size_t i = first + warp * wb::warp_threads + lane; i < records.count; i += threads)
      job.map(records[i], emit);
  }
}

// Such a job is all arithmetic. Within a stretch only the lower half of a record's number changes,
// and the compiler takes whatever follows from the upper half out of the loop.
template <class Job, class Emit>
requires(!requires(const Job& job, Emit& emit) { job.map_two(0, 0, emit); }) __device__
    void map_share(const Job& job, const Indices& records, Emit& emit) {
  constexpr unsigned longest_stretch = 1U << 31;
  constexpr unsigned batch = 4;
  const unsigned threads = gridDim.x * combine_block_threads;
  for (std::uint64_t done = 0; done < records.count;) {
    const std::uint64_t upper = records[done] >> 32 << 32;
    const auto lower = static_cast<unsigned>(records[done]);
    const unsigned room = longest_stretch - lower % longest_stretch;
    const unsigned count = records.count - done < room ? records.count - done : room;
    unsigned i = thread_index();
    for (; i + (batch - 1) * threads < count; i += batch * threads) {
#pragma unroll
      for (unsigned next = 0; next < batch; ++next)
        job.map(upper | (lower + i + next * threads), emit);
    }
    for (; i < count; i += threads) job.map(upper | (lower + i), emit);
    done += count;
  }
}

// Small values come 16 bytes at a time, and the next tile is on its way while this one is mapped.
template <class Job, class T, class Emit>
requires(sizeof(uint4) % sizeof(T) == 0 && sizeof(T) >= 4) __device__
    void map_share(const Job& job, const Values<T>& records, Emit& emit) {
  constexpr unsigned loads_in_flight = 4;
  constexpr unsigned tile_vectors = loads_in_flight * combine_block_threads;
  constexpr unsigned thread_values = loads_in_flight * sizeof(uint4) / sizeof(T);
  constexpr unsigned tile_values = thread_values * combine_block_threads;

  const std::size_t tiles = records.count / tile_values;
  uint4 loaded[loads_in_flight] = {};
  const auto start_loads = [&](std::size_t tile) {
    if (tile >= tiles) return;
    const auto* vectors = reinterpret_cast<const uint4*>(records.data) + tile * tile_vectors;
#pragma unroll
    for (unsigned load = 0; load < loads_in_flight; ++load) {
      loaded[load] = __ldcs(&vectors[load * combine_block_threads + threadIdx.x]);
    }
  };
  start_loads(blockIdx.x);
  for (std::size_t tile = blockIdx.x; tile < tiles; tile += gridDim.x) {
    T values[thread_values];
    memcpy(values, loaded, sizeof values);
    start_loads(tile + gridDim.x);
#pragma unroll
    for (const T& value : values) job.map(value, emit);
  }
  map_share(job, records, emit, tiles * tile_values);
}

template <class T>
__device__ Values<T> copy_to_block(const Values<T>& table, void* room) {
  T* copy = static_cast<T*>(room);
  for (unsigned i = threadIdx.x; i < table.count; i += combine_block_threads) copy[i] = table[i];
  return {copy, table.count};
}

// Reduces the copies of each key, and adds the result to the global totals.
template <class Job>
__device__ void deliver(const Job& job, const SharedTotals<Job>& of_block,
                        const Destination<Job>& destination) {
  for (unsigned key = threadIdx.x; key < destination.keys; key += combine_block_threads) {
    typename Job::Value total = job.identity();
    for (unsigned copy = 0; copy < of_block.copies; ++copy) {
      const unsigned bank_spread_copy = (copy + key) & (of_block.copies - 1);
      total = job.reduce(total, of_block.slots[key * of_block.copies + bank_spread_copy]);
    }
    if constexpr (std::is_arithmetic_v<typename Job::Value>) {
      if (total == job.identity()) continue;
    }
    destination.totals.add(job, key, total);
  }
}

__device__ inline std::byte* block_bytes() {
  extern __shared__ uint4 block_memory[];
  return reinterpret_cast<std::byte*>(block_memory);
}

// A block's part of one pass. With `all_shared`, the compiler knows which memory each pointer is
// in, and a pair goes straight to an atomic there, which costs less than the branch that would hold
// it back.
template <bool all_shared, class Job, class Input>
__device__ void combine_share(const Job& job, const Input& records, BlockLayout layout,
                              const Destination<Job>& destination) {
  using Value = typename Job::Value;
  const bool has_block_totals = all_shared || layout.copies > 0;
  SharedTotals<Job> totals = destination.totals;
  if (has_block_totals) {
    totals = {reinterpret_cast<Value*>(block_bytes() + layout.side_bytes), layout.copies,
              reinterpret_cast<unsigned*>(block_bytes() + layout.locks_offset)};
    for (unsigned i = threadIdx.x; i < destination.keys * totals.copies;
         i += combine_block_threads) {
      totals.slots[i] = job.identity();
    }
    if (!HasAtomicCombiner<Job> && threadIdx.x < lock_count) totals.locks[threadIdx.x] = 0;
  }
  __syncthreads();

  constexpr bool hold = !all_shared;
  CombiningEmitter<Job, hold> emit{job, totals, destination.keys, job.identity()};
  map_share(job, records, emit);
  if (hold) emit.pass_on(emit.held_key, emit.held_value);
  if (emit.largest_key >= destination.keys) *destination.strayed = 1;

  __syncthreads();
  if (has_block_totals) deliver(job, totals, destination);
}

template <class Job, class Input, bool all_shared>
__global__ void __launch_bounds__(combine_block_threads)
    map_and_combine(Job job, Input records, BlockLayout layout, Destination<Job> destination) {
  if constexpr (HasSideTable<Job>) {
    if (all_shared || layout.side_bytes > 0) job.side = copy_to_block(job.side, block_bytes());
  }
  combine_share<all_shared>(job, records, layout, destination);
}

}  // namespace mr::detail
