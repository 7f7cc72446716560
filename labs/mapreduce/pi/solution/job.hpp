// The count as a MapReduce job, for steps 3 and 4. A record is the number of a draw.
#pragma once

#include "hits.hpp"

struct CountHits {
  using Key = unsigned;  // there is only one: 0
  using Value = std::uint64_t;

  Darts darts;

  template <class Emit>
  WB_HOST_DEVICE void map(std::uint64_t draw, Emit& emit) const {
    //@@ Call emit(key, value) with this draw's hits.
    //@@ begin
    emit(Key{0}, Value{hits_in_draw(darts, draw)});
    //@@ end
  }

  WB_HOST_DEVICE Value reduce(Value some_hits, Value more_hits) const {
    //@@ Make one value of two that have the same key.
    //@@ begin
    return some_hits + more_hits;
    //@@ end
  }
};
