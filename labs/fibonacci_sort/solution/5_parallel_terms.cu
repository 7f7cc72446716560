// Step 5: make every term on its own, from its index. The serial loop needs the two terms before,
// so it cannot be shared out. Fast doubling does log2(n) times the work, but no thread waits.
#include <thrust/execution_policy.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/transform.h>

#include "fibonacci_sort.hpp"

namespace {

struct TermAt {
  __device__ int operator()(unsigned index) const {
    //@@ From F(k) and F(k + 1) follow F(2k) = F(k) * (2 F(k + 1) - F(k)) and
    //@@ F(2k + 1) = F(k)^2 + F(k + 1)^2. Start at k = 0 and take in the bits of the index from the
    //@@ highest, which __clz finds. Compute with unsigned numbers, since only they may wrap.
    //@@ begin
    unsigned current = 0;
    unsigned next = 1;
    for (int bit = 31 - __clz(index); bit >= 0; --bit) {
      const unsigned even = current * (2 * next - current);
      const unsigned odd = current * current + next * next;
      const bool is_set = (index >> bit & 1) != 0;
      current = is_set ? odd : even;
      next = is_set ? even + odd : odd;
    }
    return static_cast<int>(current);
    //@@ end
  }
};

void make_terms(int* terms, unsigned count) {
  //@@ Apply TermAt to the indices with thrust::transform. A thrust::counting_iterator supplies them
  //@@ without an array, and the policy thrust::device says that `terms` points to device memory.
  //@@ begin
  const thrust::counting_iterator<unsigned> indices(0);
  thrust::transform(thrust::device, indices, indices + count, terms, TermAt());
  //@@ end
}

}  // namespace

WB_STEP(make_terms);
