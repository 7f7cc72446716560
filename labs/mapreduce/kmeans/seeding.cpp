#include "seeding.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include <mapreduce/cpu.hpp>

namespace {

constexpr unsigned trials = 8;

// The error that would remain if each of the candidates became a centre. The one value holds all
// eight, so that they fill a vector register.
struct TryCandidates {
  using Key = unsigned;
  using Value = std::array<double, trials>;

  Points points;
  const float* distances;
  const std::array<float, trials>* candidates;  // for each dimension

  template <class Emit>
  void map(std::size_t i, Emit& emit) const {
    std::array<float, trials> sums{};
    for (unsigned dimension = 0; dimension < points.width; ++dimension) {
      for (unsigned trial = 0; trial < trials; ++trial) {
        const float gap = points[i][dimension] - candidates[dimension][trial];
        sums[trial] = std::fma(gap, gap, sums[trial]);
      }
    }
    Value errors;
    std::ranges::transform(sums, errors.begin(),
                           [&](float sum) { return std::min(sum, distances[i]); });
    emit(0, errors);
  }
  static Value reduce(Value a, const Value& b) {
    std::ranges::transform(a, b, a.begin(), std::plus<>());
    return a;
  }
  static std::size_t key_count() { return 1; }
  static Value identity() { return {}; }
};

// Indices among all ranks' points, with chances in proportion to `weights`, which are this rank's.
std::vector<std::size_t> draw_weighted(const Cloud& cloud, const std::vector<float>& weights,
                                       wb::Random& random) {
  const std::vector<double> of_rank =
      mr::cluster::all_gather<double>({std::accumulate(weights.begin(), weights.end(), 0.0)});
  const double total = std::accumulate(of_rank.begin(), of_rank.end(), 0.0);
  std::vector<double> heights = random.values(trials, 0.0, total);
  std::ranges::sort(heights);

  // The index at a height is the number of points whose running sum stays below it.
  std::vector<std::size_t> indices;
  double running = std::accumulate(of_rank.begin(), of_rank.begin() + mr::cluster::rank(), 0.0);
  std::size_t passed = 0;
  for (const double height : heights) {
    while (passed < weights.size() && running + weights[passed] < height)
      running += weights[passed++];
    indices.push_back(passed);
  }
  mr::cluster::all_reduce(std::span(indices), std::plus<>());
  for (std::size_t& index : indices) index = std::min(index, cloud.total - 1);
  return indices;
}

}  // namespace

Centres seed_centres(const Cloud& cloud, std::size_t clusters, wb::Random& random) {
  const Points& points = cloud.points;
  const mr::OnCpu indices(mr::Indices{0, points.count}, cloud.resources);
  const std::size_t first = random.integer(0, static_cast<std::int64_t>(cloud.total) - 1);
  Centres centres = cloud.fetch({&first, 1});
  std::vector<float> distances(points.count, INFINITY);

  while (centres.rows < clusters) {
    const std::span<const float> newest = centre_of(centres, centres.rows - 1);
    mr::for_each_stretch(indices.threads(), points.count, [&](int /*thread*/, mr::Indices mine) {
      for (std::size_t i = mine.first; i < mine.first + mine.count; ++i) {
        distances[i] =
            std::min(distances[i], squared_distance({&points[i][0], points.width}, newest));
      }
    });

    const Centres candidates = cloud.fetch(draw_weighted(cloud, distances, random));
    std::vector<std::array<float, trials>> by_dimension(points.width);
    for (std::size_t i = 0; i < candidates.values.size(); ++i) {
      by_dimension[i % points.width][i / points.width] = candidates.values[i];
    }
    const auto errors =
        mr::map_combine(TryCandidates{points, distances.data(), by_dimension.data()}, indices)
            .front();
    // The last digits of a sum depend on how it was shared out, and must not decide a tie.
    const auto best = std::ranges::min_element(
        errors, {}, [](double error) { return static_cast<float>(error); });
    append(centres, centre_of(candidates, best - errors.begin()));
  }
  return centres;
}
