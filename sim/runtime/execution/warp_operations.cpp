// Shuffles, votes and reductions: the last lane to arrive works out every lane's result.
#include <algorithm>

#include "execution/block.hpp"

namespace wb::sim {
namespace {

std::int64_t combine(WarpOperation operation, std::int64_t a, std::int64_t b) {
  switch (operation) {
    case WarpOperation::add:
      return a + b;
    case WarpOperation::min:
      return std::min(a, b);
    case WarpOperation::max:
      return std::max(a, b);
    case WarpOperation::bit_and:
      return a & b;
    case WarpOperation::bit_xor:
      return a ^ b;
    default:
      return a | b;
  }
}

}  // namespace

bool Block::try_to_complete(Warp& warp, const Thread& member) {
  const unsigned lanes = member.mask & warp.live;
  if ((lanes & ~warp.in_collective) != 0) return false;
  bool agreed = true;
  for_each_lane(lanes, [&](unsigned lane) {
    const Thread& other = lane_of(warp, lane);
    agreed &= (other.mask & warp.live) == lanes && other.operation == member.operation;
  });
  if (agreed) complete(warp, lanes);
  return agreed;
}

void Block::complete(Warp& warp, unsigned lanes) {
  Thread* const threads = &lane_of(warp, 0);
  const Thread& first = threads[lowest_lane(lanes)];
  const auto each = [&](auto result_for) {
    for_each_lane(lanes, [&](unsigned lane) { threads[lane].result = result_for(threads[lane]); });
  };
  const auto lanes_holding = [&](std::uint64_t value) {
    unsigned holders = 0;
    for_each_lane(
        lanes, [&](unsigned lane) { holders |= unsigned{threads[lane].value == value} << lane; });
    return holders;
  };

  if (first.operation == WarpOperation::shuffle) {
    // A GPU gives 0 for a lane that takes no part, though CUDA leaves it undefined.
    each([&](const Thread& thread) {
      return (lanes >> thread.source & 1) != 0 ? threads[thread.source].value : 0;
    });
  } else if (first.operation == WarpOperation::match) {
    each([&](const Thread& thread) { return lanes_holding(thread.value); });
  } else if (first.operation == WarpOperation::ballot) {
    each([votes = lanes_holding(1)](const Thread&) { return votes; });
  } else if (first.operation != WarpOperation::sync) {
    std::int64_t total = first.value;
    for_each_lane(lanes & (lanes - 1), [&](unsigned lane) {
      total = combine(first.operation, total, threads[lane].value);
    });
    each([total](const Thread&) { return total; });
  }
  if (profiling_ && first.operation != WarpOperation::sync)
    ++counters_.at(first.waiting_at.pc).warp_shuffles;
  // CUDA promises this only of __syncwarp, but every one of these makes the lanes meet.
  if (checking_) checker_.warp_barrier(first.warp(), lanes, lanes == warp.live);
  warp.in_collective &= ~lanes;
  warp.ready |= lanes;
}

}  // namespace wb::sim
