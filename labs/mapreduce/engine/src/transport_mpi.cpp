// MPI's default error handler ends the job with a message, so no call here needs checking.
#include <mpi.h>

#include <climits>
#include <cstdio>

#include <wb/error.hpp>

#include "mapreduce/cluster.hpp"
#include "transport.hpp"

namespace mr::cluster {
namespace {

int as_mpi_count(std::size_t count) {
  if (count > INT_MAX) throw wb::Error("ranks can exchange at most 2^31 - 1 items at once");
  return static_cast<int>(count);
}

class ItemType {
 public:
  explicit ItemType(std::size_t bytes) {
    MPI_Type_contiguous(as_mpi_count(bytes), MPI_BYTE, &type_);
    MPI_Type_commit(&type_);
  }
  ItemType(const ItemType&) = delete;
  ItemType& operator=(const ItemType&) = delete;
  ~ItemType() { MPI_Type_free(&type_); }

  MPI_Datatype get() const { return type_; }

 private:
  MPI_Datatype type_{};
};

// Where each rank's items lie in a buffer.
struct Layout {
  explicit Layout(const untyped::Counts& of_rank) {
    std::size_t offset = 0;
    for (const std::size_t count : of_rank) {
      counts.push_back(as_mpi_count(count));
      offsets.push_back(as_mpi_count(offset));
      offset += count;
    }
  }

  std::vector<int> counts;
  std::vector<int> offsets;
};

// MPI takes a plain function, with no room for a closure.
const untyped::Fold* current_fold = nullptr;

void fold_items(void* earlier, void* later, int* count, MPI_Datatype* type) {
  int bytes = 0;
  MPI_Type_size(*type, &bytes);
  for (std::ptrdiff_t i = 0; i < *count; ++i) {
    (*current_fold)(static_cast<std::byte*>(earlier) + i * bytes,
                    static_cast<std::byte*>(later) + i * bytes);
  }
}

}  // namespace

Position connect() {
  int granted = 0;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &granted);
  Position position;
  MPI_Comm_rank(MPI_COMM_WORLD, &position.rank);
  MPI_Comm_size(MPI_COMM_WORLD, &position.size);

  MPI_Comm node{};
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, position.rank, MPI_INFO_NULL, &node);
  MPI_Comm_rank(node, &position.rank_on_node);
  MPI_Comm_size(node, &position.ranks_on_node);
  MPI_Comm_free(&node);
  return position;
}

void disconnect() {
  int connected = 0;
  MPI_Initialized(&connected);
  if (connected != 0) MPI_Finalize();
}

void abort_all_ranks(int status) {
  std::fflush(nullptr);
  MPI_Abort(MPI_COMM_WORLD, status);
}

namespace untyped {

void all_reduce(void* items, std::size_t count, std::size_t item_bytes, const Fold& fold) {
  const ItemType type(item_bytes);
  const int item_count = as_mpi_count(count);
  current_fold = &fold;
  MPI_Op operation{};
  MPI_Op_create(fold_items, /*commute=*/0, &operation);
  MPI_Allreduce(MPI_IN_PLACE, items, item_count, type.get(), operation, MPI_COMM_WORLD);
  MPI_Op_free(&operation);
}

Counts exchange_counts(const Counts& to_send) {
  const ItemType type(sizeof(std::size_t));
  Counts to_receive(to_send.size());
  MPI_Alltoall(to_send.data(), 1, type.get(), to_receive.data(), 1, type.get(), MPI_COMM_WORLD);
  return to_receive;
}

void all_gather(const void* mine, void* all, const Counts& counts, std::size_t item_bytes) {
  const ItemType type(item_bytes);
  const Layout layout(counts);
  MPI_Allgatherv(mine, layout.counts[rank()], type.get(), all, layout.counts.data(),
                 layout.offsets.data(), type.get(), MPI_COMM_WORLD);
}

void all_to_all(const void* outgoing, const Counts& to_send, void* incoming,
                const Counts& to_receive, std::size_t item_bytes) {
  const ItemType type(item_bytes);
  const Layout sent(to_send);
  const Layout received(to_receive);
  MPI_Alltoallv(outgoing, sent.counts.data(), sent.offsets.data(), type.get(), incoming,
                received.counts.data(), received.offsets.data(), type.get(), MPI_COMM_WORLD);
}

}  // namespace untyped
}  // namespace mr::cluster
