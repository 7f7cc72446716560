#pragma once

#include <wb/random.hpp>

#include "cloud.hpp"

// Greedy k-means++: each further centre is the best of a few points, which are drawn with chances
// in proportion to their squared distance from the centres so far.
Centres seed_centres(const Cloud& cloud, std::size_t clusters, wb::Random& random);
