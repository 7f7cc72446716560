// The histogram as a MapReduce job. All three steps run it.
#pragma once

#include "bins.hpp"

struct CountBins : Binning {
  using Key = unsigned;  // a bin
  using Value = std::uint64_t;

  template <class Emit>
  WB_HOST_DEVICE void map(double sample, Emit& emit) const {
    //@@ Call emit(key, value) once, for this sample's bin. Rounding the sample's position down is
    //@@ not enough, because the product may fall just short of a whole number. Find the nearest
    //@@ edge instead (see Binning), and see on which side of it the sample lies.
    //@@ begin
    const unsigned edge = nearest_edge((sample - minimum) * bins_per_unit);
    emit(sample < lower_edge(edge) ? edge - 1 : edge, Value{1});
    //@@ end
  }

  WB_HOST_DEVICE Value reduce(Value some, Value more) const {
    //@@ Make one value of two that have the same key.
    //@@ begin
    return some + more;
    //@@ end
  }

  // The fast path, from step 2 on, also needs these two.
  std::size_t key_count() const {
    //@@ Keys must lie between 0 and this, less one.
    //@@ begin
    return std::size_t{bins};
    //@@ end
  }

  WB_HOST_DEVICE Value identity() const {
    //@@ The value that changes nothing in a reduction.
    //@@ begin
    return Value{0};
    //@@ end
  }
};
