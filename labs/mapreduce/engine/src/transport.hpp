// Starting and ending the ranks. transport_mpi.cpp or transport_none.cpp implements this, together
// with the collectives in cluster::untyped.
#pragma once

#include <functional>

namespace mr::cluster {

struct Position {
  int rank = 0;
  int size = 1;
  int rank_on_node = 0;
  int ranks_on_node = 1;
};

Position connect();
void disconnect();
void abort_all_ranks(int status);

// Calls `action`. If that throws, only one of the ranks that fail alike gets to print the message.
void fail_once(const std::function<void()>& action);

}  // namespace mr::cluster
