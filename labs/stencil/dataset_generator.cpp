#include <cmath>
#include <string>
#include <utility>

#include <fmt/format.h>
#include <wb/benchmark.hpp>
#include <wb/dataset.hpp>

#include "reference.hpp"

namespace {

using wb::CaseUse;
using wb::Extents;
using wb::Random;

using MakeCells = std::vector<float> (*)(const Extents& size, Random& random);

std::vector<float> noise(const Extents& size, Random& random) {
  return random.values(wb::count_of(size), -50.0F, 100.0F);
}

// Each plane is a sixteenth of the one before, so one tolerance for all would pass anything in the
// last.
std::vector<float> fading(const Extents& size, Random& random) {
  std::vector<float> cells = random.values(wb::count_of(size), -1e12F, 1e12F);
  for (std::size_t i = 0; i < cells.size(); ++i) {
    cells[i] = std::ldexp(cells[i], -4 * static_cast<int>(i / (size[1] * size[2])));
  }
  return cells;
}

// For a picture: a hot ring and a warm wall, at room temperature.
std::vector<float> stove(const Extents& size, Random& /*random*/) {
  constexpr float room = 20;
  constexpr float wall = 60;
  constexpr float ring = 100;
  const auto from_the_middle = [&](std::size_t at, int axis) {
    return at - (size[axis] - 1) / 2.0;
  };
  std::vector<float> cells;
  for (std::size_t z = 0; z < size[0]; ++z) {
    for (std::size_t y = 0; y < size[1]; ++y) {
      for (std::size_t x = 0; x < size[2]; ++x) {
        const double dy = from_the_middle(y, 1);
        const double dx = from_the_middle(x, 2);
        const double off_the_ring = std::sqrt(dx * dx + dy * dy) - size[1] / 4.0;
        const bool is_ring = std::abs(off_the_ring) < 2 && std::abs(from_the_middle(z, 0)) < 3;
        cells.push_back(is_ring ? ring : x == 0 ? wall : room);
      }
    }
  }
  return cells;
}

// Without a name of its own, a case is called after its size and its sweeps.
wb::Case swept(CaseUse use, const Extents& size, int sweeps, float alpha = 0.1F,
               MakeCells make_cells = noise, std::string name = {}) {
  const auto make = [=](Random& random) {
    constexpr std::size_t bytes_a_cell = 32;  // of the input, the reference and its work
    wb::require_host_memory(wb::count_of(size) * bytes_a_cell);
    Grid grid = wb::as_array(size, make_cells(size, random));
    Reference reference = reference_diffusion(grid, alpha, sweeps);
    wb::Dataset dataset{{}, std::move(reference.grid), {}, std::move(reference.tolerance)};
    dataset.inputs.emplace_back(std::move(grid));
    return dataset;
  };
  if (name.empty()) name = fmt::format("{}x{}x{}_s{}", size[0], size[1], size[2], sweeps);
  return {std::move(name),
          use,
          make,
          {"--sweeps", std::to_string(sweeps), "--alpha", fmt::format("{}", alpha)}};
}

wb::Case timed_cube(std::size_t side) {
  wb::Case benchmark = swept(CaseUse::benchmark, {side, side, side}, 4);
  benchmark.series = "cubes";
  benchmark.size = {static_cast<double>(side), "cells a side"};
  return benchmark;
}

}  // namespace

std::vector<wb::Case> wb::lab_cases() {
  return {
      swept(CaseUse::committed, {1, 1, 1}, 1),
      swept(CaseUse::committed, {3, 3, 3}, 1, 0.125F),
      swept(CaseUse::committed, {2, 5, 6}, 2),  // it has no interior
      swept(CaseUse::committed, {4, 5, 6}, 0),
      swept(CaseUse::committed, {4, 5, 6}, 2, 0.16F),
      swept(CaseUse::committed, {5, 6, 8}, 3, 0.05F),
      swept(CaseUse::generated, {20, 4, 7}, 4, 0.15F, fading, "fading"),
      swept(CaseUse::generated, {15, 48, 64}, 0, 0.1F, stove, "stove"),
      swept(CaseUse::generated, {5, 35, 131}, 3, 0.15F),
      swept(CaseUse::generated, {70, 5, 9}, 5),
      swept(CaseUse::generated, {42, 42, 116}, 2),
      scale_model(6, swept(CaseUse::estimated, {128, 160, 224}, 2, 0.1F, noise,
                           "simulated_128x160x224_s2")),
      timed_cube(64),
      timed_cube(256),
      timed_cube(512),
      swept(CaseUse::benchmark, {301, 303, 305}, 5),
      swept(CaseUse::benchmark, {600'000, 3, 5}, 2),  // more than 65535 tiles of 8 planes
  };
}
