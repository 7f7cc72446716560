// The ranks of a job that mpirun or srun started. Without a launcher there is one, and MPI is never
// started. Every rank must make the same collective calls in the same order.
#pragma once

#include <cstddef>
#include <cstring>
#include <functional>
#include <numeric>
#include <span>
#include <type_traits>
#include <vector>

#include "mapreduce/job.hpp"

namespace mr::cluster {

// The whole of a main(). Only rank 0 prints. If `body` throws or returns a failure on any rank,
// that ends them all.
int run(const std::function<int()>& body);

int rank();
int size();
int rank_on_node();
int ranks_on_node();

// This rank's stretch of `count` records. The stretches are in the order of the ranks.
inline Indices share_of(std::size_t count) {
  return even_part(count, rank(), size());
}

// The collectives on items of any type, which the templates below wrap.
namespace untyped {

// Folds an item of an earlier rank into one of a later rank. Neither need be aligned.
using Fold = std::function<void(const std::byte* earlier, std::byte* later)>;
using Counts = std::vector<std::size_t>;  // of items, one for each rank

void all_reduce(void* items, std::size_t count, std::size_t item_bytes, const Fold& fold);
Counts exchange_counts(const Counts& to_send);
void all_gather(const void* mine, void* all, const Counts& counts, std::size_t item_bytes);
void all_to_all(const void* outgoing, const Counts& to_send, void* incoming,
                const Counts& to_receive, std::size_t item_bytes);

}  // namespace untyped

// Replaces each item by the reduction of that item over all ranks.
template <class T, class Reduce>
void all_reduce(std::span<T> items, Reduce reduce) {
  static_assert(std::is_trivially_copyable_v<T>);
  if (size() == 1) return;
  const auto fold = [&](const std::byte* earlier, std::byte* later) {
    T both[2];
    std::memcpy(&both[0], earlier, sizeof(T));
    std::memcpy(&both[1], later, sizeof(T));
    const T reduced = reduce(both[0], both[1]);
    std::memcpy(later, &reduced, sizeof(T));
  };
  untyped::all_reduce(items.data(), items.size(), sizeof(T), fold);
}

template <class T>
T sum(T mine) {
  all_reduce(std::span(&mine, 1), std::plus<>());
  return mine;
}

// Every rank's items, in the order of the ranks.
template <class T>
std::vector<T> all_gather(std::vector<T> mine) {
  static_assert(std::is_trivially_copyable_v<T>);
  if (size() == 1) return mine;
  const untyped::Counts counts = untyped::exchange_counts(untyped::Counts(size(), mine.size()));
  std::vector<T> all(std::reduce(counts.begin(), counts.end()));
  untyped::all_gather(mine.data(), all.data(), counts, sizeof(T));
  return all;
}

// Sends the first to_send[0] items to rank 0, the next to_send[1] to rank 1, and so on. Returns
// what came here, in the order of the ranks.
template <class T>
std::vector<T> all_to_all(std::vector<T> outgoing, const untyped::Counts& to_send) {
  static_assert(std::is_trivially_copyable_v<T>);
  if (size() == 1) return outgoing;
  const untyped::Counts to_receive = untyped::exchange_counts(to_send);
  std::vector<T> incoming(std::reduce(to_receive.begin(), to_receive.end()));
  untyped::all_to_all(outgoing.data(), to_send, incoming.data(), to_receive, sizeof(T));
  return incoming;
}

// Rank 0 gets every rank's items, and the others none.
template <class T>
std::vector<T> gather(std::vector<T> mine) {
  untyped::Counts to_send{mine.size()};
  to_send.resize(size());
  return all_to_all(std::move(mine), to_send);
}

}  // namespace mr::cluster
