// The serial back end's radix sort puts negative ints last in CCCL 3.0, unlike a GPU's. Its merge
// sort stands in.
#pragma once

#include <thrust/detail/config.h>
#include <thrust/system/detail/sequential/stable_merge_sort.h>

THRUST_NAMESPACE_BEGIN
namespace system {
namespace detail {
namespace sequential {

struct ascending_keys {
  template <class Key>
  bool operator()(const Key& left, const Key& right) const {
    return left < right;
  }
};

template <class Policy, class Keys>
void stable_radix_sort(execution_policy<Policy>& policy, Keys first, Keys last) {
  sequential::stable_merge_sort(policy, first, last, ascending_keys());
}

template <class Policy, class Keys, class Values>
void stable_radix_sort_by_key(execution_policy<Policy>& policy, Keys first, Keys last,
                              Values values) {
  sequential::stable_merge_sort_by_key(policy, first, last, values, ascending_keys());
}

}  // namespace sequential
}  // namespace detail
}  // namespace system
THRUST_NAMESPACE_END
