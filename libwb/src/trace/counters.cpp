#include "counters.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <utility>

// The linker puts these around the program's code.
extern "C" const char __executable_start[], etext[];

namespace wb::trace {
namespace {

constexpr std::size_t line_bytes = 64;
constexpr std::size_t cache_bytes = 1536 << 10;
constexpr std::size_t least_vector_bytes = 32;
constexpr std::size_t longest_stride = 512;

// The workers of libstdc++'s sorts, heaps and ordered containers, as parts of mangled names. One
// merge or one partition is no sort.
bool is_library_sort(const Frame& frame) {
  constexpr std::array parts{"__introsort",   "__introselect", "__unguarded_",  "__insertion_sort",
                             "__stable_sort", "__merge_sort",  "__move_mergeI", "__adjust_heap",
                             "__push_heap",   "_Rb_tree"};
  return frame.place.file.find("/include/c++/") != std::string::npos &&
         std::ranges::any_of(parts, [&](const char* part) {
           return frame.function.find(part) != std::string::npos;
         });
}

}  // namespace

bool Cache::touch(std::uintptr_t line) {
  const auto [place, is_new] = places_.try_emplace(line);
  if (!is_new) {
    by_last_use_.splice(by_last_use_.begin(), by_last_use_, place->second);
    return true;
  }
  place->second = by_last_use_.insert(by_last_use_.begin(), line);
  if (places_.size() > cache_bytes / line_bytes) {
    places_.erase(by_last_use_.back());
    by_last_use_.pop_back();
  }
  return false;
}

// Only the few pages of the table that are used take memory.
Counters::Counters()
    : site_at_(static_cast<Site**>(std::calloc(etext - __executable_start + 1, sizeof(void*)))) {}

Counters::Site& Counters::site_of(Caller caller) {
  Site*& site = site_at_[caller - __executable_start];
  if (site == nullptr) site = &sites_.emplace_back(Site{caller});
  return *site;
}

void Counters::count_work(Caller caller, bool is_in_qsort) {
  Site& site = site_of(caller);
  ++site.work;
  site.work_in_qsort += is_in_qsort;
}

void Counters::touch_lines(Site& site, const Access& access) {
  const std::uintptr_t last = (access.address + access.bytes - 1) / line_bytes;
  for (std::uintptr_t line = access.address / line_bytes; line <= last; ++line) {
    if (line == site.last_address / line_bytes) continue;  // as nearly always
    site.cache_misses += !cache_.touch(line);
    if (!access.writes && loaded_lines_.insert(line).second) {
      site.distinct_loaded_bytes += line_bytes;
    }
  }
  site.last_address = access.address;
  if (access.writes) site.stored_bytes += access.bytes;
}

void Counters::count_access(const Access& access) {
  Site& site = site_of(access.caller);
  const bool is_vector = access.bytes >= least_vector_bytes;
  ++(access.writes ? (is_vector ? site.vector_stores : site.scalar_stores)
                   : (is_vector ? site.vector_loads : site.scalar_loads));
  const auto [low, high] = std::minmax(site.last_address, access.address);
  if (low != 0 && high - low > longest_stride) {
    ++site.jumps;
    site.vector_load_jumps += is_vector && !access.writes;
  }
  touch_lines(site, access);
}

void Counters::count_loaded_value(Caller caller, std::int32_t value) {
  Site& site = site_of(caller);
  if (value == site.last_value) return;
  const bool rises = value > std::exchange(site.last_value, value);
  ++site.value_changes;
  site.value_turns += std::exchange(site.was_rising, rises) != rises;
}

void Counters::count_copy(const Access& access) {
  touch_lines(site_of(access.caller), access);
}

void Counters::write(const ProfileFile& file, std::uint64_t work_of_busiest_thread) {
  std::vector<Caller> callers(sites_.size());
  std::ranges::transform(sites_, callers.begin(), &Site::caller);
  const std::vector<Origin> origins = origins_of(callers);

  std::map<SourceLine, Counts> lines;
  std::uint64_t work = 0;
  std::uint64_t library_work = 0;
  const auto add = [](const Site& site, Counts& counts) {
    counts["work"] += site.work;
    counts["scalar_loads"] += site.scalar_loads;
    counts["scalar_stores"] += site.scalar_stores;
    counts["vector_loads"] += site.vector_loads;
    counts["vector_stores"] += site.vector_stores;
    counts["stored_bytes"] += site.stored_bytes;
    counts["jumps"] += site.jumps;
    counts["vector_load_jumps"] += site.vector_load_jumps;
    counts["cache_misses"] += site.cache_misses;
    counts["distinct_loaded_bytes"] += site.distinct_loaded_bytes;
    counts["value_changes"] += site.value_changes;
    counts["value_turns"] += site.value_turns;
  };
  for (std::size_t i = 0; i < sites_.size(); ++i) {
    const Site& site = sites_[i];
    add(site, lines[origins[i].place()]);
    work += site.work;
    library_work +=
        std::ranges::any_of(origins[i].frames, is_library_sort) ? site.work : site.work_in_qsort;
  }
  Counts totals{{"busiest_thread_percent", work == 0 ? 100 : 100 * work_of_busiest_thread / work},
                {"library_sort_percent", work == 0 ? 0 : 100 * library_work / work}};
  add(Site{}, totals);  // a step that does nothing has every count too
  file.write(totals, lines);
}

}  // namespace wb::trace
