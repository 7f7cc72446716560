// Cooperative groups: the grid, the block, tiles of up to a warp, and coalesced groups.
#pragma once

#include "cuda_runtime.h"

namespace cooperative_groups {

// A block or some lanes of a warp, for functions that take either.
class thread_group {
 public:
  WB_SIM_INLINE void sync(int line = __builtin_LINE()) const {
    if (lanes_ == 0) {
      wb::sim::block_barrier(-line, false);
    } else {
      __syncwarp(lanes_);
    }
  }
  unsigned thread_rank() const { return rank_; }
  unsigned num_threads() const { return size_; }
  unsigned size() const { return size_; }
  unsigned lanes() const { return lanes_; }

 protected:
  thread_group(unsigned lanes, unsigned rank, unsigned size)
      : lanes_(lanes), rank_(rank), size_(size) {}

  unsigned lanes_;  // 0 for a whole block
  unsigned rank_;
  unsigned size_;
};

class thread_block : public thread_group {
 public:
  thread_block()
      : thread_group(0, (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x,
                     blockDim.x * blockDim.y * blockDim.z) {}
  static dim3 group_index() { return blockIdx; }
  static dim3 thread_index() { return threadIdx; }
  static dim3 dim_threads() { return blockDim; }
  static dim3 group_dim() { return blockDim; }
};

inline thread_block this_thread_block() {
  return {};
}

class grid_group {
 public:
  WB_SIM_INLINE void sync(int = 0) const { wb::sim::grid_barrier(); }
  static bool is_valid() { return true; }
  static unsigned long long num_blocks() { return 1ULL * gridDim.x * gridDim.y * gridDim.z; }
  static unsigned long long block_rank() {
    return (1ULL * blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  }
  static unsigned long long num_threads() { return num_blocks() * thread_block().size(); }
  static unsigned long long size() { return num_threads(); }
  static unsigned long long thread_rank() {
    return block_rank() * thread_block().size() + thread_block().thread_rank();
  }
  static dim3 dim_blocks() { return gridDim; }
  static dim3 group_dim() { return gridDim; }
  static dim3 block_index() { return blockIdx; }
};

inline grid_group this_grid() {
  return {};
}

// Any lanes of one warp. Ranks, and the bits of votes, count members only.
class coalesced_group : public thread_group {
 public:
  explicit coalesced_group(unsigned lanes, unsigned meta_rank = 0, unsigned meta_size = 1)
      : thread_group(lanes, __popc(lanes & ((1U << wb::sim::lane_index()) - 1)), __popc(lanes)),
        meta_rank_(meta_rank),
        meta_size_(meta_size) {}

  unsigned meta_group_rank() const { return meta_rank_; }
  unsigned meta_group_size() const { return meta_size_; }

  template <class T>
  WB_SIM_INLINE T shfl(T value, unsigned rank) const {
    const unsigned lane = lane_of(rank % size_);
    uint64_t words[(sizeof(T) + 7) / 8] = {};
    __builtin_memcpy(words, &value, sizeof value);
    for (uint64_t& word : words) word = wb::sim::shuffle(lanes_, word, lane);
    __builtin_memcpy((void*)&value, words, sizeof value);
    return value;
  }
  template <class T>
  WB_SIM_INLINE T shfl_up(T value, unsigned delta) const {
    return shfl(value, rank_ - delta * (rank_ >= delta));
  }
  template <class T>
  WB_SIM_INLINE T shfl_down(T value, unsigned delta) const {
    return shfl(value, rank_ + delta * (rank_ + delta < size_));
  }
  template <class T>
  WB_SIM_INLINE T shfl_xor(T value, unsigned mask) const {
    return shfl(value, rank_ ^ mask);
  }

  WB_SIM_INLINE int any(int predicate) const { return __any_sync(lanes_, predicate); }
  WB_SIM_INLINE int all(int predicate) const { return __all_sync(lanes_, predicate); }
  WB_SIM_INLINE unsigned ballot(int predicate) const {
    return ranks_of(__ballot_sync(lanes_, predicate));
  }
  template <class T>
  WB_SIM_INLINE unsigned match_any(T value) const {
    return ranks_of(__match_any_sync(lanes_, value));
  }
  template <class T>
  WB_SIM_INLINE unsigned match_all(T value, int& all_match) const {
    return ranks_of(__match_all_sync(lanes_, value, &all_match));
  }

 private:
  bool contiguous() const { return ((lanes_ + (lanes_ & -lanes_)) & lanes_) == 0; }
  unsigned lane_of(unsigned rank) const {
    return contiguous() ? __ffs(lanes_) - 1 + rank : __fns(lanes_, 0, rank + 1);
  }
  unsigned ranks_of(unsigned lanes) const {
    if (contiguous()) return lanes >> lane_of(0);
    unsigned ranks = 0;
    for (unsigned rank = 0; rank < size_; ++rank) ranks |= (lanes >> lane_of(rank) & 1) << rank;
    return ranks;
  }

  unsigned meta_rank_;
  unsigned meta_size_;
};

WB_SIM_INLINE coalesced_group coalesced_threads() {
  return coalesced_group(__activemask());
}

inline coalesced_group tiled_partition(const thread_group& parent, unsigned size) {
  const unsigned tile = parent.thread_rank() / size;
  unsigned lanes = 0;
  if (parent.lanes() == 0) {
    lanes = (~0U >> (32 - size)) << (wb::sim::lane_index() & -size);
  } else {
    for (unsigned rank = tile * size; rank < min((tile + 1) * size, parent.size()); ++rank) {
      lanes |= 1U << __fns(parent.lanes(), 0, rank + 1);
    }
  }
  return coalesced_group(lanes, tile, (parent.size() + size - 1) / size);
}

template <unsigned Size, class Parent = void>
class thread_block_tile : public coalesced_group {
  static_assert(Size <= 32 && (Size & (Size - 1)) == 0,
                "the simulator supports tiles of 1, 2, 4, 8, 16 or 32 threads");

 public:
  thread_block_tile(const coalesced_group& group) : coalesced_group(group) {}
  static constexpr unsigned num_threads() { return Size; }
  static constexpr unsigned size() { return Size; }
};

template <unsigned Size, class Parent>
thread_block_tile<Size> tiled_partition(const Parent& parent) {
  return tiled_partition(parent, Size);
}

inline thread_block_tile<1> this_thread() {
  return tiled_partition<1>(this_thread_block());
}

template <class Label>
WB_SIM_INLINE coalesced_group labeled_partition(const coalesced_group& parent, Label label) {
  return coalesced_group(__match_any_sync(parent.lanes(), label));
}
WB_SIM_INLINE coalesced_group binary_partition(const coalesced_group& parent, bool predicate) {
  return labeled_partition(parent, predicate);
}

template <class Group>
WB_SIM_INLINE void sync(const Group& group, int line = __builtin_LINE()) {
  group.sync(line);
}

}  // namespace cooperative_groups
