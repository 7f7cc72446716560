// How partial results meet on the host: those of threads, of chunks and of ranks.
#pragma once

#include <algorithm>
#include <string>

#include <wb/error.hpp>

#include "mapreduce/cluster.hpp"
#include "mapreduce/job.hpp"

namespace mr::detail {

// Takes pairs in any order, and gives one for each key, sorted. Values of a key are reduced in the
// order in which they came. Its memory follows the number of keys, not of pairs.
template <class Job>
class PairSorter {
 public:
  explicit PairSorter(const Job& job) : job_(job) {}

  void operator()(const typename Job::Key& key, const typename Job::Value& value) {
    constexpr std::size_t shortest_run = 1 << 16;
    pairs_.push_back({key, value});
    if (pairs_.size() >= 2 * sorted_count_ + shortest_run) compact();
  }
  void add(const Pairs<Job>& pairs) {
    for (const auto& [key, value] : pairs) (*this)(key, value);
  }
  Pairs<Job> finish() {
    compact();
    return std::move(pairs_);
  }

 private:
  void compact() {
    const auto by_key = [](const auto& a, const auto& b) { return a.key < b.key; };
    const auto unsorted = pairs_.begin() + sorted_count_;
    if (!std::is_sorted(unsorted, pairs_.end(), by_key)) {
      std::stable_sort(unsorted, pairs_.end(), by_key);
    }
    std::inplace_merge(pairs_.begin(), unsorted, pairs_.end(), by_key);

    sorted_count_ = 0;
    for (const auto& pair : pairs_) {
      if (sorted_count_ == 0 || by_key(pairs_[sorted_count_ - 1], pair)) {
        pairs_[sorted_count_++] = pair;
      } else {
        auto& so_far = pairs_[sorted_count_ - 1].value;
        so_far = job_.reduce(so_far, pair.value);
      }
    }
    pairs_.resize(sorted_count_);
  }

  const Job& job_;
  Pairs<Job> pairs_;
  std::size_t sorted_count_ = 0;
};

// Gives each rank a range of the keys, and returns how many of the sorted `pairs` fall into each.
// The ranges come from a sample of all ranks' keys, so a key needs an order but no hash.
template <class Key, class Value>
std::vector<std::size_t> partition(const std::vector<Pair<Key, Value>>& pairs) {
  const std::size_t ranks = cluster::size();
  std::vector<Key> sample;
  for (std::size_t i = 0; i < ranks && !pairs.empty(); ++i) {
    sample.push_back(pairs[i * pairs.size() / ranks].key);
  }
  sample = cluster::all_gather(std::move(sample));
  std::sort(sample.begin(), sample.end());

  std::vector<std::size_t> counts(ranks);
  std::size_t owner = 0;
  for (const auto& pair : pairs) {
    while (owner + 1 < ranks && !(pair.key < sample[(owner + 1) * sample.size() / ranks])) ++owner;
    ++counts[owner];
  }
  return counts;
}

// The classic path across ranks: each reduces one range of keys, and then all get all of them.
template <class Job>
Pairs<Job> reduce_across_ranks(const Job& job, Pairs<Job> mine) {
  if (cluster::size() == 1) return mine;
  const std::vector<std::size_t> to_send = partition(mine);
  PairSorter sorter(job);
  sorter.add(cluster::all_to_all(std::move(mine), to_send));
  return cluster::all_gather(sorter.finish());
}

// The fast path across ranks.
template <class Job>
Totals<Job> combine_across_ranks(const Job& job, Totals<Job> totals) {
  cluster::all_reduce(std::span(totals),
                      [&](const auto& a, const auto& b) { return job.reduce(a, b); });
  return totals;
}

template <class Job>
std::size_t checked_key_count(const Job& job) {
  constexpr std::size_t most_keys = std::size_t{1} << 30;
  const std::size_t keys = job.key_count();
  if (keys == 0 || keys > most_keys) {
    throw wb::Error("key_count() must be from 1 to 2^30, not " + std::to_string(keys));
  }
  return keys;
}

[[noreturn]] inline void refuse_stray_key(std::size_t keys) {
  throw wb::Error("the mapper emitted a key outside 0 to " + std::to_string(keys - 1));
}

}  // namespace mr::detail

namespace mr {

// The classic path's result in the fast path's form. A key that never came gets `absent`.
template <std::unsigned_integral Key, class Value>
std::vector<Value> as_totals(const std::vector<Pair<Key, Value>>& pairs, std::size_t keys,
                             const Value& absent = {}) {
  std::vector<Value> totals(keys, absent);
  for (const auto& [key, value] : pairs) {
    if (key >= keys) detail::refuse_stray_key(keys);
    totals[key] = value;
  }
  return totals;
}

}  // namespace mr
