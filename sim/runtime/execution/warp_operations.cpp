// Shuffles, votes and reductions: the last lane to arrive works out every lane's result.
#include <algorithm>

#include "execution/block.hpp"
#include "execution/grid.hpp"
#include "execution/warp_exchange.hpp"

namespace wb::sim {
namespace {

std::int64_t combine(Reduction reduction, std::int64_t a, std::int64_t b) {
  switch (reduction) {
    case Reduction::add:
      return a + b;
    case Reduction::min:
      return std::min(a, b);
    case Reduction::max:
      return std::max(a, b);
    case Reduction::bit_and:
      return a & b;
    case Reduction::bit_xor:
      return a ^ b;
    case Reduction::bit_or:
      break;
  }
  return a | b;
}

}  // namespace

bool Block::try_to_complete(Warp& warp, const Thread& member) {
  const unsigned lanes = member.contribution.mask & warp.live;
  if ((lanes & ~warp.in_collective) != 0) return false;
  bool agreed = true;
  for_each_lane(lanes, [&](unsigned lane) {
    const Contribution& other = lane_of(warp, lane).contribution;
    agreed &= (other.mask & warp.live) == lanes && other.operation == member.contribution.operation;
  });
  if (agreed) complete(warp, lanes);
  return agreed;
}

void Block::complete(Warp& warp, unsigned lanes) {
  Thread* const threads = &lane_of(warp, 0);
  const Thread& first = threads[lowest_lane(lanes)];
  const auto value_of = [&](unsigned lane) { return threads[lane].contribution.value; };
  const auto each = [&](auto result_for) {
    for_each_lane(lanes, [&](unsigned lane) {
      threads[lane].result = result_for(threads[lane].contribution);
    });
  };
  const auto lanes_holding = [&](std::uint64_t value) {
    unsigned holders = 0;
    for_each_lane(lanes,
                  [&](unsigned lane) { holders |= unsigned{value_of(lane) == value} << lane; });
    return holders;
  };

  switch (first.contribution.operation) {
    case WarpOperation::shuffle:
      // An H100 gives 0 for a lane that takes no part, though CUDA leaves it undefined.
      each([&](const Contribution& own) {
        return (lanes >> own.detail & 1) != 0
                   ? value_of(own.detail)
                   : std::uint64_t{Context::absent_lane} << Thread::mark_shift;
      });
      break;
    case WarpOperation::match:
      each([&](const Contribution& own) { return lanes_holding(own.value); });
      break;
    case WarpOperation::ballot:
      each([votes = lanes_holding(1)](const Contribution&) { return votes; });
      warp.balloted = lanes;
      break;
    case WarpOperation::reduce: {
      std::int64_t total = first.contribution.value;
      for_each_lane(lanes & (lanes - 1), [&](unsigned lane) {
        total = combine(static_cast<Reduction>(first.contribution.detail), total, value_of(lane));
      });
      each([total](const Contribution&) { return total; });
      break;
    }
    case WarpOperation::exchange: {
      each([&](const Contribution&) { return lanes; });
      if (lanes != ~0U) break;
      std::array<void*, warp_lanes> pointers;
      for (unsigned lane = 0; lane < warp_lanes; ++lane) pointers[lane] = bytes_at(value_of(lane));
      reinterpret_cast<void (*)(void* const*)>(first.contribution.detail)(pointers.data());
      break;
    }
    case WarpOperation::sync:
      break;
  }
  // CUDA promises an order only of __syncwarp, but every one of these makes the lanes meet.
  const WarpOperation operation = first.contribution.operation;
  ++context.moment;
  announce(&BlockListener::lanes_met, *first.site, first.warp(), lanes, lanes == warp.live,
           operation != WarpOperation::sync && operation != WarpOperation::exchange);
  warp.in_collective &= ~lanes;
  warp.ready |= lanes;
}

void Block::arrive(unsigned number, unsigned threads, unsigned votes, bool waits) {
  constexpr unsigned most_numbers = 128;
  if (number >= most_numbers || threads % warp_lanes != 0) {
    fail(cudaErrorIllegalInstruction, where_is(*current_->site), "invalid barrier",
         text("barrier ", number, " for ", threads, " threads"),
         "Barriers are numbered from 0 to 15, and count whole warps.");
  }
  if (numbered_.size() <= number) numbered_.resize(number + 1);
  NumberedBarrier& barrier = numbered_[number];
  barrier.arrived += warp_lanes;
  barrier.votes += votes;
  barrier.came |= 1U << current_->warp();
  if (waits) barrier.waited |= 1U << current_->warp();
  current_warp_->held = waits;
  if (barrier.arrived < (threads != 0 ? threads : warp_count_ * warp_lanes)) return;

  ++own_progress_;
  for_each_lane(barrier.waited, [&](unsigned index) {
    Warp& warp = warps_[index];
    warp.held = false;
    warp.votes = barrier.votes;
    warp.ready |= std::exchange(warp.at_numbered_barrier, 0);
    if (&warp != current_warp_) end_passage(warp);
  });
  announce(&BlockListener::warps_met, *current_->site, barrier.came, barrier.waited);
  barrier = {};
}

void with_whole_warp(void* own, void (*operation)(void* const* lanes)) {
  Block& block = *active_block;
  const unsigned lanes = block.collective(WarpOperation::exchange, ~0U, address_of(own),
                                          reinterpret_cast<std::uintptr_t>(operation));
  if (lanes == ~0U) return;
  block.fail(cudaErrorIllegalInstruction, where_is(*block.thread().site),
             "divergent warp operation",
             text("a matrix instruction needs all 32 lanes, and has 0x", std::hex, lanes),
             "Let whole warps make the call: no lane may return early, or branch round it.");
}

}  // namespace wb::sim

using namespace wb::sim;

unsigned wb_sim_active_mask() {
  Block& block = *active_block;
  return block.in_step() ? block.lanes_in_step()
                         : block.converge(calling_frame(), context.site->order);
}

void wb_sim_sync_warp(unsigned mask) {
  active_block->collective(WarpOperation::sync, mask);
}

unsigned wb_sim_shuffle(unsigned mask, unsigned value, unsigned source_lane) {
  return active_block->collective(WarpOperation::shuffle, mask,
                                  value | std::uint64_t{context.mark} << Thread::mark_shift,
                                  source_lane % warp_lanes);
}

unsigned wb_sim_ballot(unsigned mask, int predicate) {
  return active_block->collective(WarpOperation::ballot, mask, predicate != 0);
}

unsigned wb_sim_match(unsigned mask, uint64_t value) {
  return active_block->collective(WarpOperation::match, mask, value);
}

int64_t wb_sim_reduce(Reduction reduction, unsigned mask, int64_t value) {
  active_block->collective(WarpOperation::reduce, mask, static_cast<std::uint64_t>(value),
                           static_cast<std::uintptr_t>(reduction));
  return static_cast<std::int64_t>(active_block->thread().result);
}
