// A build without MPI has one rank, and that never reaches a collective.
#include <wb/error.hpp>

#include "mapreduce/cluster.hpp"
#include "transport.hpp"

namespace mr::cluster {
namespace {

[[noreturn]] void refuse() {
  throw wb::InputError(
      "this was built without MPI, so it runs as one process only. Install MPI (libopenmpi-dev) or "
      "load its module, and configure again");
}

}  // namespace

Position connect() {
  refuse();
}

void disconnect() {}

void abort_all_ranks(int /*status*/) {}

namespace untyped {

void all_reduce(void*, std::size_t, std::size_t, const Fold&) {
  refuse();
}

Counts exchange_counts(const Counts&) {
  refuse();
}

void all_gather(const void*, void*, const Counts&, std::size_t) {
  refuse();
}

void all_to_all(const void*, const Counts&, void*, const Counts&, std::size_t) {
  refuse();
}

}  // namespace untyped
}  // namespace mr::cluster
