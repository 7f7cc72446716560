#include <algorithm>
#include <cmath>
#include <optional>

#include <wb/dataset.hpp>

namespace {

using wb::CaseUse;
using wb::Random;
using Table = wb::Table<double>;

// Clusters on a grid whose cells are `spacing` wide. Coordinates are in eighths.
struct Blobs {
  std::size_t points;
  std::size_t dimensions;
  std::size_t clusters;
  std::int64_t radius;  // up to a quarter of the spacing, the clusters are far apart
  std::int64_t spacing = 1000;
  double offset = 0;
};

Table place_centres(const Blobs& blobs, Random& random) {
  std::size_t side = 1;
  while (std::pow(side, blobs.dimensions) < blobs.clusters) ++side;
  Table centres{blobs.clusters, blobs.dimensions, {}};
  for (std::size_t cluster = 0; cluster < blobs.clusters; ++cluster) {
    for (std::size_t cell = cluster, dimension = 0; dimension < blobs.dimensions;
         ++dimension, cell /= side) {
      centres.values.push_back(blobs.offset + cell % side * blobs.spacing +
                               random.integer(0, blobs.spacing / 16));
    }
  }
  return centres;
}

// Point i belongs to cluster labels[i]. The first points are one of each.
Table scatter(const Blobs& blobs, const Table& centres, Random& random,
              std::vector<std::size_t>& labels) {
  Table points{blobs.points, blobs.dimensions, {}};
  points.values.reserve(blobs.points * blobs.dimensions);
  for (std::size_t i = 0; i < blobs.points; ++i) {
    labels.push_back(i < blobs.clusters ? i : random.bits() % blobs.clusters);
    for (std::size_t dimension = 0; dimension < blobs.dimensions; ++dimension) {
      const std::int64_t eighths =
          (std::uint64_t{random.bits()} * 16 * blobs.radius >> 32) - 8 * blobs.radius;
      points.values.push_back(centres.values[labels.back() * blobs.dimensions + dimension] +
                              eighths / 8.0);
    }
  }
  return points;
}

// A centre without points stays.
Table means(const Table& points, const std::vector<std::size_t>& labels, Table centres) {
  std::vector<double> sums(centres.values.size());
  std::vector<double> members(centres.rows);
  for (std::size_t i = 0; i < points.rows; ++i) {
    ++members[labels[i]];
    for (std::size_t column = 0; column < points.columns; ++column) {
      sums[labels[i] * points.columns + column] += points.values[i * points.columns + column];
    }
  }
  for (std::size_t i = 0; i < sums.size(); ++i) {
    if (members[i / points.columns] > 0) centres.values[i] = sums[i] / members[i / points.columns];
  }
  return centres;
}

// Lloyd's algorithm, or nothing if a point comes so near a tie that single precision may differ.
std::optional<Table> reference_rounds(const Table& points, Table centres, int rounds,
                                      double margin) {
  std::vector<std::size_t> labels(points.rows);
  std::vector<double> distances(centres.rows);
  for (int round = 0; round < rounds; ++round) {
    for (std::size_t i = 0; i < points.rows; ++i) {
      for (std::size_t cluster = 0; cluster < centres.rows; ++cluster) {
        double sum = 0;
        for (std::size_t column = 0; column < points.columns; ++column) {
          const double gap = points.values[i * points.columns + column] -
                             centres.values[cluster * points.columns + column];
          sum += gap * gap;
        }
        distances[cluster] = std::sqrt(sum);
      }
      labels[i] = std::ranges::min_element(distances) - distances.begin();
      const auto is_rival = [&](double distance) {
        return distance < distances[labels[i]] + margin;
      };
      if (std::ranges::count_if(distances, is_rival) > 1) return std::nullopt;
    }
    centres = means(points, labels, centres);
  }
  return centres;
}

// A float's step at the far side of the points, with room to spare.
wb::Tolerance tolerance_for(const Table& points) {
  const auto [least, greatest] = std::ranges::minmax(points.values);
  return {5e-7 * (greatest - least), 1e-14};
}

wb::Dataset dataset_of(Table points, std::optional<Table> start, Table expected) {
  wb::Dataset dataset{{}, std::move(expected), tolerance_for(points)};
  dataset.inputs.emplace_back(std::move(points));
  if (start) dataset.inputs.emplace_back(std::move(*start));
  return dataset;
}

// Overlapping clusters, so that points change sides in every round.
wb::Case fixed_rounds(const std::string& name, CaseUse use, Blobs blobs, int rounds,
                      std::vector<std::string> arguments = {}) {
  const auto make = [=](Random& random) {
    for (;;) {
      std::vector<std::size_t> labels;
      const Table centres = place_centres(blobs, random);
      const Table points = scatter(blobs, centres, random, labels);
      const Table first{centres.rows,
                        centres.columns,
                        {points.values.begin(), points.values.begin() + centres.values.size()}};
      const double margin = tolerance_for(points).absolute * std::sqrt(blobs.dimensions);
      if (auto expected = reference_rounds(points, first, rounds, margin))
        return dataset_of(points, {}, *expected);
    }
  };
  arguments.insert(arguments.end(), {"-k", std::to_string(blobs.clusters), "--start", "first",
                                     "--rounds", std::to_string(rounds)});
  return {name, use, make, arguments};
}

// Clusters far apart, whose means are therefore the answer.
wb::Case separated(const std::string& name, CaseUse use, Blobs blobs,
                   std::vector<std::string> arguments) {
  const auto make = [=](Random& random) {
    std::vector<std::size_t> labels;
    const Table centres = place_centres(blobs, random);
    Table points = scatter(blobs, centres, random, labels);
    Table expected = means(points, labels, centres);
    return dataset_of(std::move(points), centres, std::move(expected));
  };
  return {name, use, make, std::move(arguments)};
}

wb::Case in_32_dimensions(const std::string& name, std::size_t points) {
  wb::Case recipe = separated(name, CaseUse::benchmark, {points, 32, 256, 100}, {"--rounds", "10"});
  recipe.series = "x32_k256";
  recipe.size = {static_cast<double>(points), "points"};
  return recipe;
}

// The whole program, from seeding to refinement. It sorts the centres that it finds.
wb::Dataset seeded(Random& random) {
  const Blobs blobs{120, 1, 6, 50};
  std::vector<std::size_t> labels;
  const Table centres = place_centres(blobs, random);
  const Table points = scatter(blobs, centres, random, labels);
  return dataset_of(points, {}, means(points, labels, centres));
}

// Centres 1, 2 and 17 start in one place. The first of them gets the points, and the others stay.
wb::Dataset ties(Random& random) {
  std::vector<double> start(18);
  for (std::size_t i = 0; i < start.size(); ++i) start[i] = 100.0 * i;
  start[2] = start[17] = start[1];
  std::vector<double> points = start;
  for (double& point : points) point += random.integer(1, 40);
  points.push_back(1550);  // midway between centres 15 and 16
  const Table table = wb::as_column(points);
  return dataset_of(table, wb::as_column(start),
                    *reference_rounds(table, wb::as_column(start), 1, 0));
}

wb::Case only_for(std::vector<std::string> steps, wb::Case recipe) {
  recipe.steps = std::move(steps);
  return recipe;
}

}  // namespace

std::vector<wb::Case> wb::lab_cases() {
  constexpr CaseUse committed = CaseUse::committed;
  constexpr CaseUse generated = CaseUse::generated;
  constexpr CaseUse benchmark = CaseUse::benchmark;
  constexpr std::size_t mebi = 1 << 20;
  return {
      fixed_rounds("one_point", committed, {1, 2, 1, 100}, 1),
      fixed_rounds("a_cluster_each", committed, {17, 3, 17, 100}, 2),
      fixed_rounds("33x1_k2", committed, {33, 1, 2, 900}, 3),
      fixed_rounds("513x2_k15", committed, {513, 2, 15, 900}, 3),
      fixed_rounds("far_from_the_origin", committed, {200, 2, 4, 30, 32, 1e9}, 3),
      {"ties_and_empty_clusters", committed, ties, {"--rounds", "1"}},
      {"seeded", committed, seeded, {"-k", "6"}},
      fixed_rounds("300x37_k16", generated, {300, 37, 16, 2000}, 2),
      fixed_rounds("in_chunks", generated, {700, 3, 5, 900}, 2, {"--device-memory", "8000"}),
      fixed_rounds("1100x4_k17", generated, {1100, 4, 17, 900}, 6),
      only_for({"tiled"}, fixed_rounds("20000x3_k18", generated, {20'000, 3, 18, 500}, 1)),
      separated("to_convergence", generated, {600, 2, 20, 200}, {"--no-refine"}),
      separated("grid_100Kx2_k100", benchmark, {100'000, 2, 100, 25'000, 100'000},
                {"--rounds", "1000"}),
      scale_model(42, separated("simulated_10Kx32_k256", CaseUse::estimated, {10'000, 32, 256, 100},
                                {"--rounds", "10"})),
      in_32_dimensions("400Kx32_k256", 4 * mebi / 10),
      only_for({"classic", "combiner", "gpu"}, in_32_dimensions("4Mx32_k256", 4 * mebi)),
  };
}
