// The way of an access through a block: scheduling, then counting, then checking.
#include "execution/block.hpp"
#include "execution/grid.hpp"

namespace wb::sim {

Space Block::space_of(std::uintptr_t address) const {
  if (shared_.contains(address)) return Space::shared;
  const Buffer* buffer = Arena::may_hold(address) ? arena().find(address) : nullptr;
  return buffer != nullptr && buffer->kind != MemoryKind::constant ? Space::global : Space::other;
}

// Brings the warp together at an instruction; the first lane to go on counts it for all.
void Block::count(const Access& access, unsigned widest, CallSite at) {
  current_->address = access.address;
  const unsigned lanes = converge(at);
  if (current_->lane() != lowest_lane(lanes)) return;
  for (const Space space : {Space::global, Space::shared}) {
    Request request{access.pc, space, access.write, current_->warp(), 0, access.bytes, {}};
    for_each_lane(lanes, [&](unsigned lane) {
      request.addresses[lane] = lane_of(*current_warp_, lane).address;
      if (space_of(request.addresses[lane]) == space) request.lanes |= 1U << lane;
    });
    if (request.lanes != 0) counters_.add(request, widest);
  }
}

bool Block::access(const Access& access, unsigned widest, CallSite at) {
  if (in_step_ && space_of(access.address) != Space::other) count(access, widest, at);
  return !checking_ || checker_.check(access);
}

// Old code counts on a warp's lanes making each volatile access together.
void Block::volatile_access(const Access& access, CallSite at) {
  if (!shared_.contains(access.address)) take_turn();
  note_poll(access.write ? Poll::wrote : Poll::read, at);
  if (in_step_) {
    count(access, access.bytes, at);
  } else {
    converge(at);
  }
  if (checking_) checker_.check(access);
  if (access.write) grid_->made_progress();
}

bool Block::begin_atomic(const Access& access) {
  const bool shared = shared_.contains(access.address);
  if (!shared) take_turn();
  if (profiling_)
    ++(shared ? counters_.at(access.pc).shared_atomics : counters_.at(access.pc).global_atomics);
  if (!checking_) return false;
  if (access.address % access.bytes != 0) checker_.misaligned(access);
  return checker_.check(access);
}

// The write half. It comes before the store, since the launch may have to be undone.
void Block::change_atomically(Access access, bool checked) {
  grid_->made_progress();
  access.write = true;
  if (checked) checker_.check(access);
}

void Block::fence(bool whole_device) {
  if (checking_) checker_.fence(whole_device);
}

void Block::enter_basic_block(CallSite at) {
  converge(at);
  counters_.end_basic_block();
}

}  // namespace wb::sim
