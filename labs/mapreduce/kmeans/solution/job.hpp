// One round of Lloyd's algorithm as a MapReduce job. All four steps run it.
#pragma once

#include "kmeans.hpp"

#ifdef __CUDACC__
#include <mapreduce/atomic_add.cuh>
#endif

// Each step's file gets these types to itself, so that a gap is reported for the step that met it.
namespace {

struct PlainSearch {
  WB_HOST_DEVICE static Nearest nearest(Point point, const Round& round) {
    //@@ Try each centre: round.coordinate(round.side.data, cluster, dimension). Add up the squares
    //@@ with fmaf, dimension by dimension, so that every processor rounds alike. Fill in all three
    //@@ members of Nearest.
    //@@ begin
    Nearest best;
    for (unsigned cluster = 0; cluster < round.clusters; ++cluster) {
      float distance = 0;
      for (unsigned dimension = 0; dimension < round.dimensions; ++dimension) {
        const float gap = point[dimension] - round.coordinate(round.side.data, cluster, dimension);
        distance = fmaf(gap, gap, distance);
      }
      if (distance < best.distance) {
        best = {cluster, distance, best.distance};
      } else if (distance < best.runner_up) {
        best.runner_up = distance;
      }
    }
    return best;
    //@@ end
  }
};

template <class Search>
struct MoveCentres : Round {
  using Key = unsigned;
  using Value = std::int64_t;

  template <class Emit>
  WB_HOST_DEVICE void map(Point point, Emit& emit) const {
    //@@ Find the point's cluster with Search::nearest(point, *this), and add the point to it.
    //@@ begin
    add_to_cluster(Search::nearest(point, *this).cluster, point, emit);
    //@@ end
  }

  template <class Emit>
  WB_HOST_DEVICE void add_to_cluster(unsigned cluster, Point point, Emit& emit) const {
    //@@ Call emit(key, value) for each coordinate, and once more to count the point. See Round.
    //@@ begin
    for (unsigned dimension = 0; dimension < dimensions; ++dimension) {
      emit(sum_key(cluster, dimension), static_cast<Value>(point[dimension]));
    }
    emit(count_key(cluster), Value{1});
    //@@ end
  }

  WB_HOST_DEVICE Value reduce(Value some, Value more) const {
    //@@ Make one value of two that have the same key.
    //@@ begin
    return some + more;
    //@@ end
  }

  WB_HOST_DEVICE Value identity() const { return 0; }

  // Called for every key when a round is over. Returns whether the centre has yet to settle.
  WB_HOST_DEVICE bool update(Key key, const Value* totals, CentreTile* centres) const {
    const unsigned cluster = key % clusters;
    const unsigned dimension = key / clusters;
    if (dimension == dimensions) return false;  // a count
    //@@ Move this coordinate of the centre to the mean of its points; divide in double precision.
    //@@ A centre without points stays where it is.
    //@@ begin
    const Value sum = totals[key];
    const Value members = totals[count_key(cluster)];
    if (members == 0) return false;
    float& position = coordinate(centres, cluster, dimension);
    const float before = position;
    position = static_cast<float>(static_cast<double>(sum) / members);
    return fabsf(position - before) > tolerance;
    //@@ end
  }
};

#ifdef __CUDACC__
// For the fast path on the GPU, in steps 2 and 4.
template <class Search>
struct CombineCentres : MoveCentres<Search> {
  __device__ void combine(std::int64_t* total, std::int64_t value) const {
    //@@ Reduce `value` into *total, which other threads update at the same time: see mr::atomic_add.
    //@@ begin
    mr::atomic_add(total, value);
    //@@ end
  }
};
#endif

}  // namespace
