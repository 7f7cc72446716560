// Checks the memory accesses of one block after another.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <set>
#include <vector>

#include "checks/launch_checks.hpp"
#include "execution/block.hpp"

namespace wb::sim {

class Checker final : public BlockListener {
 public:
  explicit Checker(Block& block);

  // That of the block which this worker is running, if it is checked.
  static Checker* active() { return active_; }

  bool is_shared(std::uintptr_t address) const { return address - shared_base_ < shared_span_; }
  // The commonest case in global memory: see Shadow::is_settled.
  bool reads_settled_input(const Site& site, std::uintptr_t address) const {
    const Window& window = windows_[window_at(address)];
    const std::size_t offset = address - window.begin;
    const std::size_t line = offset / (4 * Shadow::line_words);
    return (site.flags & (Site::writes | Site::is_volatile | Site::sized_later)) == 0 &&
           window.launch == launch_tick_ && line < window.whole_lines &&
           (offset + site.bytes - 1) / (4 * Shadow::line_words) == line &&
           (address & (site.alignment - 1)) == 0 &&
           window.settled[line].load(std::memory_order_relaxed) == launch_tick_;
  }
  // The next commonest: whole words that no other thread has used. If false, check_words() must
  // follow.
  bool notes_own_words(const Site& site, std::uintptr_t address);
  // As check(), but quicker for what has been noted of a buffer's words already.
  void check_words(const Site& site, std::uintptr_t address, std::int64_t index);
  // The common case in shared memory, with nothing to report. If false, check() must follow.
  [[gnu::always_inline]] bool check_quickly(const Site& site, std::uintptr_t address);
  // `index` is the last of the indices that led to the address.
  void check(const Site& site, std::uintptr_t address, std::int64_t index);
  void note_read(std::uintptr_t address) { recent_reads_[context.thread].add(address); }
  void report_outside(const Site& site, std::int64_t offset, std::int64_t index);
  void report_unset(const Site& use, const Site& origin);

  bool started() override;
  void ended() override;
  void paused() override;
  void resumed() override;
  void passed_barrier(const Site& site) override;
  void warps_met(const Site& site, unsigned came, unsigned waited) override;
  void lanes_met(const Site& site, unsigned warp, unsigned lanes, bool all_live,
                 bool exchanges) override;
  void fenced(bool whole_device) override;
  void began_waiting_loop() override { has_waited_ = true; }
  bool accessing(const Access& access) override;
  void copy_landed(const Access& access) override;

 private:
  // Shared memory keeps the first and the latest read since a barrier, for each word or, once a
  // variable has been used in smaller pieces, each byte.
  struct Cell {
    Stamp write;
    Stamp first_read;
    Stamp last_read;  // or an atomic that must not hide the write
  };
  struct SharedShadow {
    std::uintptr_t begin = 0;
    std::size_t bytes = 0;
    unsigned shift = 2;
    Mapping<Cell> cells;
  };

  // A buffer that this launch has used, and about which as a whole nothing is wrong. It is kept by
  // the address.
  struct Window {
    std::uintptr_t begin;
    const std::atomic<std::uint32_t>* settled;
    Shadow* shadow;  // none for constant memory
    std::uint32_t whole_lines;
    std::uint32_t launch;
  };
  static constexpr unsigned window_count = 256;
  static std::size_t window_at(std::uintptr_t address) { return (address >> 18) % window_count; }

  struct Conflict {
    Access access;
    unsigned thread;
    std::uintptr_t address;  // of the first byte that both use
    Stamp earlier;
  };

  // checker.cpp
  void take_over_worker();
  bool check_foreign(const Access& access);
  bool report_overflowed_index(const Access& access);
  void report_misaligned(const Access& access);
  void report_row(const Site& site, std::int64_t index);
  std::string who(unsigned thread) const;
  std::string place(std::uintptr_t address, std::size_t bytes) const;
  void report_out_of_bounds(const Access& access, const char* space);
  void note_unwritten(const Access& access);
  void report_unwritten(const Access& access, unsigned thread);

  // shared_checks.cpp
  bool check_shared(const Access& access);
  SharedShadow& shared_shadow(const Access& access);
  void check_cell(Cell& cell, const Access& access, Stamp stamp, std::uintptr_t address);
  void check_aliasing(const Cell& cell, const Access& access);
  std::uint64_t& quiet_until(std::uintptr_t address) const {
    return quiet_until_[(address - shared_base_) / 4];
  }

  // global_checks.cpp
  bool check_global(const Buffer& buffer, const Access& access);
  bool check_buffer(const Buffer& buffer, const Access& access);
  bool needs_no_note(const Shadow& shadow, std::size_t index, Stamp stamp) const;
  bool repeats_own_write(const Shadow& shadow, std::size_t index, Stamp stamp) const;
  void note_word(Shadow& shadow, std::size_t index, const Access& access, Stamp stamp);
  bool note_in_stamp(Stamp& last, std::uint8_t& flags, const Access& access, Stamp stamp,
                     std::uintptr_t word);
  void note_in_detail(Detail& detail, std::uint8_t& flags, const Access& access, Stamp stamp,
                      std::uintptr_t word);
  bool is_ordered(Stamp earlier) const;
  void drop_details();

  // races.cpp
  void observe(const Access& access, Stamp write, Stamp read, bool global);
  void judge(const Access& access, std::uintptr_t address, Stamp earlier);
  void judge_volatile(const Conflict& conflict);
  void settle_write();
  void settle();
  void remark_on_race(const Conflict& conflict);
  void report_race(const Conflict& conflict);
  Report describe_race(const Conflict& conflict, std::uint64_t block) const;
  std::uintptr_t array_at(std::uintptr_t address) const;

  // An atomic update that only adds to what a plain write began.
  static bool hides_write(const Access& access, Stamp write) {
    return access.manner == Manner::atomic && access.write && write.write() &&
           write.manner() == Manner::plain && access.site->has(Site::result_unused);
  }

  static __thread Checker* active_ __attribute__((tls_model("initial-exec")));

  std::uintptr_t shared_base_;
  std::size_t shared_span_;
  std::vector<SharedShadow*> shadow_at_;  // by Program::shared_gap
  Mapping<std::uint64_t> quiet_until_;
  std::uint32_t launch_tick_ = 0;
  std::array<Window, window_count> windows_{};
  Ordering ordering_;

  Block& block_;
  Grid* grid_ = nullptr;
  LaunchChecks* launch_ = nullptr;
  const Arena& arena_ = arena();
  std::vector<SharedShadow> shared_;
  std::vector<std::pair<Shadow*, std::size_t>> details_;  // the words that this block gave one
  unsigned era_ = 0;
  bool judges_ = true;   // a library's own kernels are checked for bounds only
  bool judged_ = false;  // the present access has met a conflict already
  Where remarked_on_ = 0;

  // Two writes race only if they differ, which shows once the second has been made.
  std::optional<Conflict> second_write_;
  std::array<unsigned char, 32> overwritten_{};

  // Volatile accesses that race in few words are flags; in many, they are data.
  struct VolatileConflicts {
    std::optional<Conflict> first;
    std::set<std::uintptr_t> addresses;
  };
  VolatileConflicts in_warp_;
  VolatileConflicts across_warps_;
  bool has_waited_ = false;

  Peeks shared_peeks_;
  std::array<RecentReads, most_block_threads> recent_reads_;
  // Each with its thread. They wait for a barrier: a race may explain them.
  std::map<Where, std::pair<Access, unsigned>> unwritten_reads_;
};

inline bool Checker::check_quickly(const Site& site, std::uintptr_t address) {
  const SharedShadow& shadow = *shadow_at_[(address - shared_base_) / Program::shared_gap];
  const std::size_t offset = address - shadow.begin;
  const unsigned shift = shadow.shift;
  if (offset >= shadow.bytes || shadow.bytes - offset < site.bytes || site.number == 0 ||
      ((address | site.bytes) & ((1 << shift) - 1)) != 0 || (address & (site.alignment - 1)) != 0 ||
      (site.flags & (Site::is_volatile | Site::sized_later)) != 0) [[unlikely]]
    return false;

  const Time barrier = ordering_.last_barrier();
  const Stamp stamp{ordering_.now() | std::uint64_t{context.thread} << Stamp::thread_shift |
                    site.number << Stamp::site_shift};
  Cell* cell = &shadow.cells[offset >> shift];
  for (std::size_t done = 0; done < site.bytes; done += 1 << shift, ++cell) {
    if (cell->write.manner() == Manner::in_flight) [[unlikely]]
      return false;
    if (site.has(Site::writes)) {
      if ((cell->write.bits >= barrier &&
           (site.name != nullptr || !cell->write.same_moment(stamp))) ||
          (cell->last_read.bits >= barrier && !(cell->first_read.same_moment(stamp) &&
                                                cell->last_read.same_moment(stamp)))) [[unlikely]]
        return false;
      cell->write.bits = stamp.bits | Stamp::write_bit;
      quiet_until(address + done) = 0;
      continue;
    }
    if (cell->write.bits < ordering_.started() || cell->last_read.write() ||
        (cell->write.bits >= barrier && !cell->write.same_moment(stamp))) [[unlikely]]
      return false;
    cell->last_read = stamp;
    if (cell->first_read.bits < barrier) {
      cell->first_read = stamp;
    } else if (shift == 2 && cell->write.bits < barrier) {
      // Two readers are known, and any writer will meet one of them.
      const unsigned apart = cell->first_read.thread() ^ context.thread;
      if (apart != 0)
        quiet_until(address + done) =
            context.moment | (apart < warp_lanes ? 0 : Context::until_barrier);
    }
  }
  return true;
}

}  // namespace wb::sim
