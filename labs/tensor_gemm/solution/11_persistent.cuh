// How many of step 11's blocks to launch. The later steps use this too.
#pragma once

#include "10_specialised_warps.cuh"

// How many workers share the tiles, if `most` can run at once.
inline unsigned count_workers(unsigned tiles, unsigned most) {
  //@@ Take the fewest that need no more rounds than `most` would. More would only compete with them.
  //@@ begin
  const unsigned rounds = wb::divide_up(tiles, most);
  return wb::divide_up(tiles, rounds);
  //@@ end
}

template <class Plan>
unsigned count_persistent_blocks(Matrix<float> c) {
  return count_workers(count_blocks<Plan>(c), gpu_attribute(cudaDevAttrMultiProcessorCount));
}
