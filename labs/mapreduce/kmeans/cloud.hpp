// The points of all ranks, in the frame of the steps, and what seeding and refinement ask of them.
// Every rank must make the same calls, and gets the same answers.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <wb/data.hpp>

#include "kmeans.hpp"

using Centres = wb::Table<float>;  // one a row

inline std::span<const float> centre_of(const Centres& centres, std::size_t cluster) {
  return std::span(centres.values).subspan(cluster * centres.columns, centres.columns);
}

inline void append(Centres& centres, std::span<const float> rows) {
  centres.values.insert(centres.values.end(), rows.begin(), rows.end());
  centres.rows = centres.values.size() / centres.columns;
}

inline float squared_distance(std::span<const float> a, std::span<const float> b) {
  float sum = 0;
  for (std::size_t i = 0; i < a.size(); ++i) sum += (a[i] - b[i]) * (a[i] - b[i]);
  return sum;
}

struct Cloud {
  Points points;            // this rank's
  std::size_t first_index;  // of those among all
  std::size_t total;
  mr::Resources resources;
  Lloyd step;

  // The points with these indices among all, whichever ranks have them.
  Centres fetch(std::span<const std::size_t> indices) const;

  mr::RoundsRun run_rounds(Centres& centres, mr::RoundLimit limit, float tolerance) const;
  std::vector<Nearest> assign(const Centres& centres) const;
};
