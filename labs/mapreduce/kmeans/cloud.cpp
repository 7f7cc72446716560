#include "cloud.hpp"

#include <algorithm>

#include <mapreduce/cluster.hpp>
#include <wb/error.hpp>

namespace {

// Centres in the layout of the steps.
struct Tiled {
  explicit Tiled(const Centres& centres, float tolerance = 0)
      : round{{},
              static_cast<unsigned>(centres.rows),
              static_cast<unsigned>(centres.columns),
              tolerance} {
    CentreTile unused{};
    std::ranges::fill(unused.of_centre, INFINITY);
    tiles.assign(std::size_t{round.tile_count()} * round.dimensions, unused);
    round.side = mr::values_of(tiles);
    for (std::size_t i = 0; i < centres.values.size(); ++i) coordinate(i) = centres.values[i];
  }

  float& coordinate(std::size_t row_major_index) {
    return round.coordinate(tiles.data(), row_major_index / round.dimensions,
                            row_major_index % round.dimensions);
  }

  Round round;
  CentreTiles tiles;
};

}  // namespace

Centres Cloud::fetch(std::span<const std::size_t> indices) const {
  Centres fetched{indices.size(), points.width, std::vector<float>(indices.size() * points.width)};
  for (std::size_t row = 0; row < indices.size(); ++row) {
    if (indices[row] < first_index || indices[row] - first_index >= points.count) continue;
    std::copy_n(&points[indices[row] - first_index][0], points.width,
                &fetched.values[row * points.width]);
  }
  mr::cluster::all_reduce(std::span(fetched.values), std::plus<>());  // the other ranks add zeros
  return fetched;
}

mr::RoundsRun Cloud::run_rounds(Centres& centres, mr::RoundLimit limit, float tolerance) const {
  Tiled tiled(centres, tolerance);
  const mr::RoundsRun run = step.run_rounds(tiled.round, tiled.tiles, limit);
  for (std::size_t i = 0; i < centres.values.size(); ++i) centres.values[i] = tiled.coordinate(i);
  return run;
}

std::vector<Nearest> Cloud::assign(const Centres& centres) const {
  std::vector<Nearest> nearest = step.assign(Tiled(centres).round);
  if (std::ranges::any_of(nearest,
                          [&](const Nearest& found) { return found.cluster >= centres.rows; })) {
    throw wb::Error("the search returned a cluster that does not exist");
  }
  return nearest;
}
