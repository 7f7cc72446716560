// Counts what each instruction of a step does. docs/cpu-checks.md defines the counts.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <list>
#include <unordered_map>
#include <unordered_set>

#include "source_lines.hpp"

namespace wb::trace {

struct Access {
  Caller caller;
  std::uintptr_t address;
  std::size_t bytes;
  bool writes;
  bool is_atomic = false;
};

// Any line may stand anywhere in it, so a count does not depend on where the arrays lie.
class Cache {
 public:
  // Returns whether the line was there. If not, it takes the place of the one longest unused.
  bool touch(std::uintptr_t line);

 private:
  std::list<std::uintptr_t> by_last_use_;
  std::unordered_map<std::uintptr_t, std::list<std::uintptr_t>::iterator> places_;
};

class Counters {
 public:
  Counters();

  void count_work(Caller caller, bool is_in_qsort);
  void count_access(const Access& access);
  void count_loaded_value(Caller caller, std::int32_t value);
  void count_copy(const Access& access);  // one side of a memcpy or the like

  void write(const ProfileFile& file, std::uint64_t work_of_busiest_thread);

 private:
  struct Site {
    Caller caller;
    std::uintptr_t last_address = 0;
    std::uint64_t work = 0, work_in_qsort = 0;
    std::uint64_t scalar_loads = 0, scalar_stores = 0, vector_loads = 0, vector_stores = 0;
    std::uint64_t stored_bytes = 0, jumps = 0, vector_load_jumps = 0;
    std::uint64_t cache_misses = 0, distinct_loaded_bytes = 0;
    std::int32_t last_value = 0;
    bool was_rising = false;
    std::uint64_t value_changes = 0, value_turns = 0;
  };

  Site& site_of(Caller caller);
  void touch_lines(Site& site, const Access& access);

  std::deque<Site> sites_;
  Site** site_at_;  // for each byte of the program's code
  Cache cache_;
  std::unordered_set<std::uintptr_t> loaded_lines_;
};

}  // namespace wb::trace
