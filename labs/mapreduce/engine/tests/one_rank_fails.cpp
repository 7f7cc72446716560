// The last rank fails while the others wait for it.
#include <mapreduce/cluster.hpp>
#include <wb/error.hpp>

int main() {
  return mr::cluster::run([] {
    if (mr::cluster::rank() + 1 == mr::cluster::size()) throw wb::InputError("the disk is on fire");
    return mr::cluster::sum(0);
  });
}
