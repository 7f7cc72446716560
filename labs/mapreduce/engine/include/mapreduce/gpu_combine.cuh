// The fast path on a GPU: one pass, or round after round without a visit to the host.
#pragma once

#include <algorithm>
#include <utility>

#include <wb/kernel.cuh>

#include "mapreduce/atomic_add.cuh"
#include "mapreduce/gpu_combine_kernel.cuh"
#include "mapreduce/gpu_input.cuh"
#include "mapreduce/gpu_lines.cuh"
#include "mapreduce/gpu_rounds_kernel.cuh"
#include "mapreduce/rounds.hpp"
#include "mapreduce/shuffle.hpp"

namespace mr {
namespace detail {

template <class Job>
__global__ void reset_totals(Job job, typename Job::Value* totals, unsigned keys) {
  if (thread_index() < keys) totals[thread_index()] = job.identity();
}

// Shared memory goes first to the totals, then to the side table, then to copies of the totals.
template <class Job>
BlockLayout plan_block(std::size_t keys, std::size_t side_bytes) {
  constexpr std::size_t bytes_for_copies = 24 << 10;  // more would crowd out other blocks
  constexpr std::size_t locks_bytes = HasAtomicCombiner<Job> ? 0 : lock_count * sizeof(unsigned);
  const auto padded = [](std::size_t bytes) { return wb::round_up(bytes, 16); };

  const std::size_t totals_bytes = padded(keys * sizeof(typename Job::Value));
  const std::size_t room =
      wb::cuda::attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin) - locks_bytes;
  BlockLayout layout;
  if (totals_bytes <= room) layout.copies = 1;
  if (layout.copies * totals_bytes + padded(side_bytes) <= room)
    layout.side_bytes = padded(side_bytes);
  while (layout.copies > 0 && layout.copies < wb::warp_threads &&
         2 * layout.copies * totals_bytes <= std::min(bytes_for_copies, room - layout.side_bytes)) {
    layout.copies *= 2;
  }
  layout.locks_offset = layout.side_bytes + layout.copies * totals_bytes;
  layout.bytes = layout.locks_offset + locks_bytes;
  return layout;
}

// A job made ready for the device, once for any number of passes.
template <class Job, class Input>
class CombinePass {
 public:
  using Value = typename Job::Value;
  using Chunk = typename OnGpu<Input>::Chunk;

  CombinePass(const Job& job, OnGpu<Input>& input)
      : input_(input), keys_(checked_key_count(job)), job_(input.workspace().with_side_table(job)) {
    std::size_t side_bytes = 0;
    if constexpr (HasSideTable<Job>) side_bytes = job.side.count * sizeof *job.side.data;
    layout_ = plan_block<Job>(keys_, side_bytes);
    // A single key is better kept in a register, and so is anything that would take a lock.
    if constexpr (HasAtomicCombiner<Job>) {
      is_all_shared_ = keys_ > 1 && layout_.copies > 0 && layout_.side_bytes >= side_bytes;
    } else {
      locks_ = input.workspace().locks.template room_for<unsigned>(lock_count);
      WB_CUDA_CHECK(cudaMemsetAsync(locks_, 0, lock_count * sizeof(unsigned)));
    }
  }

  const Job& job() const { return job_; }
  unsigned keys() const { return keys_; }

  void reset(Value* totals) const {
    reset_totals<<<blocks_for(keys_), item_block_threads>>>(job_, totals, keys_);
  }

  void add_input_to(Value* totals) {
    auto* kernel = map_and_combine<Job, Chunk, false>;
    if constexpr (HasAtomicCombiner<Job>) {
      if (is_all_shared_) kernel = map_and_combine<Job, Chunk, true>;
    }
    input_.for_each_chunk([&](const Chunk& chunk) {
      kernel<<<count_blocks(kernel, chunk.count), combine_block_threads, layout_.bytes>>>(
          job_, chunk, layout_, destination(totals));
      WB_CUDA_CHECK(cudaGetLastError());
    });
  }

  bool can_run_rounds() const {
    return is_all_shared_ && input_.is_resident() &&
           wb::cuda::attribute(cudaDevAttrCooperativeLaunch) != 0;
  }

  // Goes on from the state on the device, and may stop short of the limit.
  template <class T>
  RoundsRun run_some_rounds(RoundLimit limit, T* state) {
    // A GPU that drives a screen stops a kernel that runs for seconds.
    constexpr std::size_t most_records_a_launch = 1 << 23;
    auto* totals = input_.workspace().totals.template room_for<Value>(round_tables * keys_);
    auto* outcome = input_.workspace().outcome.template room_for<RoundsRun>(1);
    reset(totals);
    WB_CUDA_CHECK(cudaMemsetAsync(outcome, 0, sizeof *outcome));  // its padding is copied back too
    input_.for_each_chunk([&](Chunk chunk) {
      limit.most = std::clamp<std::size_t>(most_records_a_launch / chunk.count, 1, limit.most);
      Destination<Job> tables = destination(totals);
      void* arguments[] = {&job_, &chunk, &layout_, &tables, &limit, &state, &outcome};
      auto* kernel = run_rounds<Job, Chunk, T>;
      WB_CUDA_CHECK(cudaLaunchCooperativeKernel(kernel, count_blocks(kernel, chunk.count),
                                                combine_block_threads, arguments, layout_.bytes));
    });
    return fetch(outcome, 1).front();
  }

  // Waits for the device, and then for any complaint of the kernels.
  template <class T>
  std::vector<T> fetch(const T* results, std::size_t count) {
    std::vector<T> copy = download(results, count);
    if (std::exchange(*input_.workspace().strayed, 0) != 0) refuse_stray_key(keys_);
    return copy;
  }

 private:
  Destination<Job> destination(Value* totals) const {
    return {{totals, 1, locks_}, keys_, input_.workspace().strayed.get()};
  }

  // No more than run at once. A multiprocessor gets a further one only if its threads would
  // otherwise have over two records each.
  template <class Kernel>
  unsigned count_blocks(Kernel kernel, std::size_t records) const {
    int most_per_sm = 0;
    WB_CUDA_CHECK(
        cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, layout_.bytes));
    WB_CUDA_CHECK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(
        &most_per_sm, kernel, combine_block_threads, layout_.bytes));
    const std::size_t sms = wb::cuda::attribute(cudaDevAttrMultiProcessorCount);
    const std::size_t busy_blocks = wb::divide_up(records, combine_block_threads);
    const auto per_sm = std::min<std::size_t>(most_per_sm, wb::divide_up(busy_blocks, 2 * sms));
    return std::min(busy_blocks, per_sm * sms);
  }

  OnGpu<Input>& input_;
  unsigned keys_;
  Job job_;
  BlockLayout layout_;
  bool is_all_shared_ = false;
  unsigned* locks_ = nullptr;
};

}  // namespace detail

// The total of each key over all ranks.
template <Combinable Job, class Input>
Totals<Job> map_combine(const Job& job, OnGpu<Input>& input) {
  detail::CombinePass pass(job, input);
  auto* totals = input.workspace().totals.template room_for<typename Job::Value>(pass.keys());
  pass.reset(totals);
  pass.add_input_to(totals);
  return detail::combine_across_ranks(job, pass.fetch(totals, pass.keys()));
}

// What iterate() does with map_combine, but job.update runs on the device too, so a round needs no
// launch and no copy. That takes one rank, a job with combine(), an input that fits the device, and
// a state and totals that fit shared memory. Otherwise it is iterate() itself.
template <Combinable Job, class T, class Input>
RoundsRun iterate_on_device(Job job, std::vector<T>& state, RoundLimit limit, OnGpu<Input>& input) {
  job.side = values_of(state);
  detail::CombinePass pass(job, input);
  if (cluster::size() > 1 || !pass.can_run_rounds()) {
    return iterate(job, state, limit, [&](const Job& round) { return map_combine(round, input); });
  }
  T* device_state = const_cast<T*>(pass.job().side.data);
  RoundsRun run;
  while (run.count < limit.most && !run.settled) {
    const RoundsRun some =
        pass.run_some_rounds({limit.most - run.count, limit.stop_when_settled}, device_state);
    run = {run.count + some.count, some.settled};
  }
  state = pass.fetch(device_state, state.size());
  return run;
}

}  // namespace mr
