// What the checked version of a kernel calls. sim/compiler/checked_version.cpp adds the calls.
#include "checks/checker.hpp"

using namespace wb::sim;

namespace {

// Out of line, so that the path for shared memory saves fewer registers.
[[gnu::noinline]] void check_elsewhere(const Site* site, std::uintptr_t address,
                                       std::int64_t detail) {
  Checker* const checker = Checker::active();
  if (!site->has(Site::writes)) checker->note_read(address);
  if (!checker->reads_settled_input(*site, address) && !checker->notes_own_words(*site, address))
    checker->check_words(*site, address, detail);
}

}  // namespace

extern "C" {

// `detail` is the last index or, for a site that is sized later, the length.
void wb_sim_check(const Site* site, std::uintptr_t address, std::int64_t detail) {
  Checker* const checker = Checker::active();
  if (checker == nullptr) return;
  const bool in_row =
      site->row_length == 0 || static_cast<std::uint64_t>(detail) < site->row_length;
  if (in_row && !checker->is_shared(address)) return check_elsewhere(site, address, detail);
  if (!in_row || !checker->check_quickly(*site, address)) checker->check(*site, address, detail);
}

// An access has left a variable whose size the compiler knew. Returns where it may go instead.
void* wb_sim_outside(const Site* site, std::int64_t offset, std::int64_t detail) {
  alignas(64) thread_local char harmless[1024];
  if (Checker* checker = Checker::active()) checker->report_outside(*site, offset, detail);
  if (site->has(Site::sized_later) || site->bytes > sizeof harmless)
    active_block->stop_launch(cudaErrorIllegalAddress);
  return harmless;
}

// A value that nothing has set is used. `origins` has the variable or the shuffle of each mark.
void wb_sim_unset(const Site* use, const Site* const* origins, unsigned mark) {
  if (Checker* checker = Checker::active()) checker->report_unset(*use, *origins[mark - 1]);
}

}  // extern "C"
