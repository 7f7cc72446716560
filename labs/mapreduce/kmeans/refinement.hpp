// Lloyd's algorithm only moves centres a little, so it ends in the nearest local optimum: often
// with two centres in one true cluster and one centre between two others. These get it out again.
#pragma once

#include <wb/random.hpp>

#include "cloud.hpp"

struct Convergence {
  int most_rounds;
  float tolerance;
};

// Runs Lloyd's algorithm until it settles. A centre that loses all its points gets a new place.
mr::RoundsRun converge(const Cloud& cloud, Centres& centres, Convergence convergence,
                       wb::Random& random);

// Splits the clusters with the largest errors, then removes as many centres, those that are missed
// least, and keeps the result if it is better. This follows Fritzke's breathing k-means.
// Returns the number of rounds that it ran.
int refine(const Cloud& cloud, Centres& centres, int most_rounds, wb::Random& random);
