// While blocks run side by side, these checks need only notice that something may be wrong: the
// launch is then undone and repeated in order, and that run makes the reports.
#include <thread>

#include "checks/checker.hpp"
#include "execution/block.hpp"
#include "execution/grid.hpp"

namespace wb::sim {
namespace {

// Holds a word's flags while the word is changed, locking out other workers if there are any.
class WordLock {
 public:
  WordLock(std::uint8_t& stored, bool contended)
      : stored_(stored), flags(stored_.load(std::memory_order_relaxed)) {
    while (contended && ((flags = stored_.fetch_or(Shadow::locked, std::memory_order_acquire)) &
                         Shadow::locked) != 0) {
      std::this_thread::yield();
    }
  }
  ~WordLock() { stored_.store(flags, std::memory_order_release); }

 private:
  std::atomic_ref<std::uint8_t> stored_;

 public:
  std::uint8_t flags;
};

}  // namespace

// All that can be wrong with the buffer as a whole. False if the address is bad.
bool Checker::check_buffer(const Buffer& buffer, const Access& access) {
  if (buffer.freed()) {
    grid_->found(access.where(), 0, [&] {
      return Report{
          source_line(access.where()),
          "use after free",
          text(access.verb(), " of ", counted(access.bytes, "byte"), " in a freed buffer"),
          {who(context.thread), place(access.address, access.bytes)},
          "Free a buffer only after the last launch that uses it."};
    });
    return false;
  }
  if (!buffer.holds(access.address, access.bytes)) {
    report_out_of_bounds(access, buffer.kind == MemoryKind::constant ? "constant" : "global");
    return false;
  }
  if (buffer.kind == MemoryKind::constant && access.write) {
    grid_->found(access.where(), 0, [&] {
      return Report{source_line(access.where()),
                    "write to constant memory",
                    "a kernel may only read it",
                    {who(context.thread), place(access.address, access.bytes)},
                    "Fill it from the host with cudaMemcpyToSymbol."};
    });
  }
  for (const UnfinishedCopy& copy : launch_->unordered_copies()) {
    if (!copy.clashes_with(access)) continue;
    grid_->found(access.where(), copy.site, [&] {
      return not_waited_for(source_line(access.where()), access, who(context.thread),
                            clash_with(copy, access.address));
    });
  }
  return true;
}

inline bool Checker::is_ordered(Stamp earlier) const {
  if (earlier.bits < launch_->floor()) return true;
  if (earlier.bits < launch_->began()) return launch_->unordered_launch(earlier) == nullptr;
  return ordering_.ordered(earlier, context.thread);
}

// Input that many threads read, and totals that many add to, need no lock, and stay in every
// worker's cache.
inline bool Checker::needs_no_note(const Shadow& shadow, std::size_t index, Stamp stamp) const {
  const std::uint8_t flags = std::atomic_ref(shadow.flags(index)).load(std::memory_order_acquire);
  const Stamp last = shadow.stamp(index);
  if ((flags & (Shadow::detailed | Shadow::locked)) != 0 || last.bits < launch_->began())
    return false;
  if (last.write()) {
    return last.manner() == Manner::atomic && stamp.manner() == Manner::atomic &&
           (!stamp.write() || !block_.has_turn()) && (stamp.bytes() & ~last.bytes()) == 0;
  }
  return !stamp.write() &&
         ((flags & Shadow::read_by_several_blocks) != 0 ||
          (ordering_.is_own(last) && !ordering_.synchronised(last, context.thread)));
}

// As in `sum[i] += term` in a loop.
inline bool Checker::repeats_own_write(const Shadow& shadow, std::size_t index, Stamp stamp) const {
  const std::uint8_t flags = std::atomic_ref(shadow.flags(index)).load(std::memory_order_acquire);
  const Stamp last = shadow.stamp(index);
  if ((flags & (Shadow::detailed | Shadow::locked)) != 0) return false;
  return stamp.write() ? last.bits == stamp.bits
                       : last.write() && last.same_moment(stamp) && last.bytes() == stamp.bytes();
}

// Does what note_word() would. Such a word has no conflict, and lies in no settled line.
bool Checker::notes_own_words(const Site& site, std::uintptr_t address) {
  const Window& window = windows_[window_at(address)];
  const std::size_t offset = address - window.begin;
  const std::size_t line = offset / (4 * Shadow::line_words);
  if (window.launch != launch_tick_ || line >= window.whole_lines || window.shadow == nullptr ||
      (offset + site.bytes - 1) / (4 * Shadow::line_words) != line || site.number == 0 ||
      (site.flags & (Site::is_volatile | Site::sized_later)) != 0 ||
      (address & (site.alignment - 1)) != 0 || (offset | site.bytes) % 4 != 0) [[unlikely]]
    return false;
  const Shadow& shadow = *window.shadow;
  const bool writes = site.has(Site::writes);
  if (writes ? !launch_->has_noted(shadow, offset / Shadow::chunk_bytes)
             : shadow.is_unwritten(address)) [[unlikely]]
    return false;

  const Stamp stamp{ordering_.now() | std::uint64_t{context.thread} << Stamp::thread_shift |
                    site.number << Stamp::site_shift | (writes ? Stamp::write_bit : 0) |
                    Stamp::whole_word};
  for (std::size_t word = offset / 4; word < (offset + site.bytes) / 4; ++word) {
    Stamp& last = shadow.stamp(word);
    const auto is_own = [&](std::uint8_t flags) {
      if ((flags & Shadow::detailed) != 0) return false;
      return last.bits < launch_->floor() ||
             (last.same_moment(stamp) && last.bytes() == Stamp::whole_word && !last.is_signal() &&
              (flags & Shadow::read_by_several_blocks) == 0);
    };
    // Most words of shared input stop here, without the lock.
    if (!is_own(std::atomic_ref(shadow.flags(word)).load(std::memory_order_acquire))) return false;
    WordLock lock(shadow.flags(word), grid_->side_by_side());
    if (!is_own(lock.flags)) return false;
    if (!writes && last.write() && last.same_moment(stamp)) continue;
    last = stamp;
    lock.flags &= ~Shadow::read_by_several_blocks;
    if (writes) lock.flags |= Stamp::whole_word;
  }
  return true;
}

void Checker::check_words(const Site& site, std::uintptr_t address, std::int64_t index) {
  const Buffer* buffer = arena_.slot_owner(address);
  if (buffer == nullptr || buffer->freed() || !buffer->holds(address, site.bytes) ||
      (site.flags & (Site::is_volatile | Site::sized_later)) != 0 || site.number == 0 ||
      (address & (site.alignment - 1)) != 0 || !launch_->unordered_copies().empty()) [[unlikely]]
    return check(site, address, index);

  Shadow& shadow = shadow_of(*buffer);
  const bool writes = site.has(Site::writes);
  const std::size_t first = shadow.word_at(address);
  const std::size_t last = shadow.word_at(address + site.bytes - 1);
  // Only a kernel with effects can free the buffer.
  if (!grid_->launch().kernel->has(Kernel::has_effects)) {
    windows_[window_at(address)] = {
        shadow.address_of_word(0), shadow.settled_lines(),
        buffer->kind == MemoryKind::constant ? nullptr : &shadow,
        static_cast<std::uint32_t>(buffer->bytes / (4 * Shadow::line_words)), launch_tick_};
  }
  if (!writes && (first ^ last) < Shadow::line_words && shadow.is_settled(first, launch_->began()))
    return;
  if ((address | site.bytes) % 4 != 0 ||
      (writes ? buffer->kind == MemoryKind::constant : shadow.is_unwritten(address))) [[unlikely]]
    return check(site, address, index);

  const Access access{address, site.bytes, writes, Manner::plain, &site};
  const Stamp stamp{Stamp::of(ordering_.now(), context.thread, access).bits | Stamp::whole_word};
  judged_ = false;
  for (std::size_t word = first; word <= last; ++word) {
    if (repeats_own_write(shadow, word, stamp)) continue;
    if (writes) launch_->before_write(*buffer, access);
    if (!needs_no_note(shadow, word, stamp)) {
      note_word(shadow, word, access, stamp);
    } else if (word % Shadow::line_words == Shadow::line_words - 1) {
      shadow.try_to_settle(word, launch_->began());
    }
  }
}

bool Checker::check_global(const Buffer& buffer, const Access& access) {
  if ((buffer.freed() || !buffer.holds(access.address, access.bytes) ||
       buffer.kind == MemoryKind::constant || !launch_->unordered_copies().empty()) &&
      !check_buffer(buffer, access))
    return false;

  Shadow& shadow = shadow_of(buffer);
  const std::size_t first = shadow.word_at(access.address);
  if (access.write) {
    launch_->before_write(buffer, access);
  } else if (shadow.is_unwritten(access.address)) {
    // Only the first byte counts: the rest of a struct may be padding.
    note_unwritten(access);
  }
  if (access.manner != Manner::plain && !access.write &&
      (block_.has_turn() || recent_reads_[context.thread].include(access.address) ||
       !shadow.stamp(first).write())) {
    const WordLock lock(shadow.flags(first), grid_->side_by_side());
    if ((lock.flags & Shadow::detailed) == 0) {
      const Stamp last = shadow.stamp(first);
      observe(access, last.write() ? last : Stamp{0}, last.write() ? Stamp{0} : last, true);
    } else {
      const Detail& detail = shadow.detail(first);
      observe(access, detail.writes[access.address % 4], detail.reads[access.address % 4], true);
    }
  }
  const Stamp stamp = Stamp::of(ordering_.now(), context.thread, access);
  for (std::size_t index = first; index <= shadow.word_at(access.address + access.bytes - 1);
       ++index) {
    const Stamp in_word{stamp.bits | shadow.mask(index, access.address, access.bytes)};
    if (!needs_no_note(shadow, index, in_word)) {
      note_word(shadow, index, access, in_word);
    } else if (!access.write && index % Shadow::line_words == Shadow::line_words - 1) {
      shadow.try_to_settle(index, launch_->began());
    }
  }
  if (access.write && access.manner != Manner::plain && block_.has_turn()) {
    settle_write();
    ordering_.signal(true);
  }
  return true;
}

void Checker::note_word(Shadow& shadow, std::size_t index, const Access& access, Stamp stamp) {
  WordLock lock(shadow.flags(index), grid_->side_by_side());
  const std::uintptr_t word = shadow.address_of_word(index);
  if (access.write) {
    lock.flags |= stamp.bytes();
    shadow.unsettle(index, launch_->began());
  }
  if ((lock.flags & Shadow::detailed) == 0) {
    const Stamp last = shadow.stamp(index);
    if (note_in_stamp(shadow.stamp(index), lock.flags, access, stamp, word)) return;
    Detail& detail = *Detail::take() = {};
    for_each_lane(last.bytes(), [&](unsigned byte) {
      (last.write() ? detail.writes : detail.reads)[byte] = last;
    });
    shadow.stamp(index).bits = address_of(&detail);
    lock.flags |= Shadow::detailed;
    details_.emplace_back(&shadow, index);
  }
  note_in_detail(shadow.detail(index), lock.flags, access, stamp, word);
}

// False if one stamp cannot hold both accesses.
inline bool Checker::note_in_stamp(Stamp& last, std::uint8_t& flags, const Access& access,
                                   Stamp stamp, std::uintptr_t word) {
  const auto replace = [&] {
    last = stamp;
    flags &= ~Shadow::read_by_several_blocks;
    return true;
  };
  if (last.bits < launch_->floor() || (!judges_ && access.write)) return replace();
  const bool covers_last = (last.bytes() & ~stamp.bytes()) == 0;
  const bool is_covered = (stamp.bytes() & ~last.bytes()) == 0;
  if (last.bits >= launch_->began()) {
    if (!access.write && !last.write()) {
      if (covers_last && is_ordered(last)) last = stamp;
      if (!ordering_.is_own(last)) flags |= Shadow::read_by_several_blocks;
      return true;
    }
    if (!access.write) return !judges_ || (is_covered && last.same_moment(stamp));
    if (!covers_last || hides_write(access, last)) return false;
    // One of those readers is forgotten, and in the blocks' proper order it might not have been.
    if ((flags & Shadow::read_by_several_blocks) != 0) grid_->repeat_in_order();
  }
  const unsigned overlap = last.bytes() & stamp.bytes();
  if (overlap != 0 && (access.write || last.write()) && !is_ordered(last))
    judge(access, word + lowest_lane(overlap), last);
  return replace();
}

void Checker::note_in_detail(Detail& detail, std::uint8_t& flags, const Access& access, Stamp stamp,
                             std::uintptr_t word) {
  for_each_lane(stamp.bytes(), [&](unsigned byte) {
    Stamp& write = detail.writes[byte];
    Stamp& read = detail.reads[byte];
    const bool read_is_ordered = is_ordered(read);
    if (!is_ordered(write)) judge(access, word + byte, write);
    if ((access.write || read.write()) && !read_is_ordered) judge(access, word + byte, read);
    if (access.write && (flags & Shadow::read_by_several_blocks) != 0 && judges_)
      grid_->repeat_in_order();
    const bool stands_beside = hides_write(access, write) && write.bits >= launch_->began();
    if (access.write && !stands_beside) {
      write = stamp;
      read = {0};
    } else if (stands_beside || read.bits < launch_->began() ||
               (read_is_ordered && !read.write())) {
      read = stamp;
    } else if (!ordering_.is_own(read) && !stamp.is_signal()) {
      flags |= Shadow::read_by_several_blocks;
    }
  });
}

// To other blocks it does not matter which of this one's threads used which byte, unless some
// threads have published their part.
void Checker::drop_details() {
  for (const auto& [shadow, index] : details_) {
    WordLock lock(shadow->flags(index), grid_->side_by_side());
    Detail& detail = shadow->detail(index);
    bool all_own = !ordering_.has_fenced();
    Stamp latest{0};
    unsigned written = 0;
    for (unsigned byte = 0; byte < 4; ++byte) {
      for (const Stamp stamp : {detail.writes[byte], detail.reads[byte]}) {
        if (stamp.bits == 0) continue;
        all_own &= ordering_.is_own(stamp) && !stamp.is_signal();
        if (!stamp.write()) continue;
        written |= 1U << byte;
        latest.bits = std::max(latest.bits, stamp.bits);
      }
    }
    if (!all_own) {
      shadow->keeps_details = true;
      continue;
    }
    shadow->stamp(index).bits = (latest.bits & ~std::uint64_t{Stamp::whole_word}) | written;
    lock.flags &= ~Shadow::detailed;
    detail.give_back();
  }
  details_.clear();
}

}  // namespace wb::sim
