#include "refinement.hpp"

#include <algorithm>
#include <numeric>

#include <mapreduce/cluster.hpp>

namespace {

// How well some centres serve the points. Sums are rounded to floats before they decide anything,
// because their last digits depend on the number of ranks.
struct Survey {
  std::vector<Nearest> nearest;  // of this rank's points
  std::vector<float> members;    // of each cluster
  std::vector<float> error;      // the sum of its points' squared distances
  std::vector<float> utility;    // what the error would grow by without its centre
  double total_error = 0;

  Survey(const Cloud& cloud, const Centres& centres) : nearest(cloud.assign(centres)) {
    std::vector<double> sums(3 * centres.rows);
    for (const Nearest& point : nearest) {
      double* of_cluster = &sums[3 * point.cluster];
      of_cluster[0] += 1;
      of_cluster[1] += point.distance;
      of_cluster[2] += point.runner_up - point.distance;
    }
    mr::cluster::all_reduce(std::span(sums), std::plus<>());
    const double points = cloud.total;  // dividing by which keeps the sums within a float's range
    for (std::size_t cluster = 0; cluster < centres.rows; ++cluster) {
      members.push_back(sums[3 * cluster]);
      error.push_back(sums[3 * cluster + 1] / points);
      utility.push_back(sums[3 * cluster + 2] / points);
      total_error += error.back();
    }
  }
};

std::vector<std::size_t> ascending_order(const std::vector<float>& values) {
  std::vector<std::size_t> order(values.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t i) { return values[i]; });
  return order;
}

// One point from each of the `count` clusters of highest priority, or fewer if their errors are 0.
// Its chance is in proportion to its squared distance: the largest distance over an exponential
// variate wins, which needs no order among the points.
Centres draw_far_points(const Cloud& cloud, const Survey& survey,
                        const std::vector<float>& priority, std::size_t count, wb::Random& random) {
  struct Bid {
    double score = 0;
    std::size_t index = 0;
  };
  const std::vector<std::size_t> order = ascending_order(priority);
  std::vector<bool> is_chosen(order.size());
  for (std::size_t i = 0; i < count; ++i) is_chosen[order[order.size() - 1 - i]] = true;

  const auto higher = [](Bid earlier, Bid later) {
    return later.score > earlier.score ? later : earlier;
  };
  const std::uint32_t key = random.bits();
  std::vector<Bid> bids(order.size());
  for (std::size_t i = 0; i < survey.nearest.size(); ++i) {
    const Nearest& point = survey.nearest[i];
    if (!is_chosen[point.cluster]) continue;
    const std::size_t index = cloud.first_index + i;
    const double variate = -std::log((wb::philox(key, index).word[0] + 0.5) * 0x1p-32);
    bids[point.cluster] = higher(bids[point.cluster], {point.distance / variate, index});
  }
  mr::cluster::all_reduce(std::span(bids), higher);

  std::vector<std::size_t> indices;
  for (const Bid& bid : bids) {
    if (bid.score > 0) indices.push_back(bid.index);
  }
  return cloud.fetch(indices);
}

std::size_t nearest_other(const Centres& centres, std::size_t cluster) {
  std::vector<float> distances(centres.rows);
  for (std::size_t other = 0; other < centres.rows; ++other) {
    distances[other] = squared_distance(centre_of(centres, cluster), centre_of(centres, other));
  }
  distances[cluster] = INFINITY;
  return std::ranges::min_element(distances) - distances.begin();
}

// Two centres that share a true cluster both look dispensable, so one that goes protects its
// neighbour.
Centres without_least_useful(const Centres& centres, const Survey& survey, std::size_t count) {
  enum class Fate { open, protect, remove };
  std::vector<Fate> fates(centres.rows, Fate::open);
  for (const std::size_t cluster : ascending_order(survey.utility)) {
    if (count == 0 || fates[cluster] != Fate::open) continue;
    fates[cluster] = Fate::remove;
    --count;
    Fate& neighbour = fates[nearest_other(centres, cluster)];
    if (neighbour == Fate::open) neighbour = Fate::protect;
  }
  Centres kept{0, centres.columns, {}};
  for (std::size_t cluster = 0; cluster < centres.rows; ++cluster) {
    if (fates[cluster] != Fate::remove) append(kept, centre_of(centres, cluster));
  }
  return kept;
}

class Refinement {
 public:
  Refinement(const Cloud& cloud, Centres& centres, int most_rounds, wb::Random& random)
      : cloud_(cloud),
        best_(centres),
        survey_(cloud, centres),
        most_rounds_(most_rounds),
        random_(random) {
    settle_roughly(best_, most_rounds_);
    survey_ = Survey(cloud_, best_);
  }

  // Returns whether moving up to `count` centres lowered the error by more than more rounds might.
  // The largest errors need not be those that a split lowers most, so it can also leave it to luck.
  bool try_moving(std::size_t count, bool by_luck) {
    constexpr int rounds_after_split = 10;
    constexpr double real_gain = 1e-4;
    std::vector<float> priority = survey_.error;
    for (float& weight : priority) weight /= by_luck ? -std::log(random_.real(1e-6, 0.999)) : 1;
    const Centres added = draw_far_points(cloud_, survey_, priority, count, random_);
    if (added.rows == 0) return false;

    Centres centres = best_;
    append(centres, added.values);
    settle_roughly(centres, rounds_after_split);
    centres = without_least_useful(centres, Survey(cloud_, centres), added.rows);
    settle_roughly(centres, most_rounds_);

    Survey survey(cloud_, centres);
    const bool has_gained = survey.total_error < (1 - real_gain) * survey_.total_error;
    if (survey.total_error < survey_.total_error) {
      best_ = std::move(centres);
      survey_ = std::move(survey);
    }
    return has_gained;
  }

  int rounds() const { return rounds_; }

 private:
  // Until no centre moves by more than a small part of a typical cluster's radius.
  void settle_roughly(Centres& centres, int most_rounds) {
    constexpr double part_of_radius = 0.01;
    const float tolerance = part_of_radius * std::sqrt(survey_.total_error / centres.columns);
    rounds_ += cloud_.run_rounds(centres, {std::min(most_rounds, most_rounds_)}, tolerance).count;
  }

  const Cloud& cloud_;
  Centres& best_;
  Survey survey_;
  int most_rounds_;
  wb::Random& random_;
  int rounds_ = 0;
};

// Returns whether there was an empty cluster and a better place for its centre.
bool revive_empty_clusters(const Cloud& cloud, Centres& centres, wb::Random& random) {
  const Survey survey(cloud, centres);
  const std::size_t empty = std::ranges::count(survey.members, 0.0F);
  const Centres places = draw_far_points(cloud, survey, survey.error, empty, random);
  for (std::size_t cluster = 0, placed = 0; placed < places.rows; ++cluster) {
    if (survey.members[cluster] > 0) continue;
    std::ranges::copy(centre_of(places, placed++), &centres.values[cluster * centres.columns]);
  }
  return places.rows > 0;
}

}  // namespace

mr::RoundsRun converge(const Cloud& cloud, Centres& centres, Convergence convergence,
                       wb::Random& random) {
  mr::RoundsRun whole;
  do {
    const mr::RoundsRun run =
        cloud.run_rounds(centres, {convergence.most_rounds - whole.count}, convergence.tolerance);
    whole = {whole.count + run.count, run.settled};
  } while (whole.count < convergence.most_rounds && revive_empty_clusters(cloud, centres, random));
  return whole;
}

int refine(const Cloud& cloud, Centres& centres, int most_rounds, wb::Random& random) {
  if (centres.rows == 1) return 0;
  Refinement refinement(cloud, centres, most_rounds, random);
  // Never more than there are, so that removing them protects no more than remain.
  const std::size_t most_moved =
      std::min(centres.rows, std::max<std::size_t>(5, centres.rows / 20));
  for (const bool by_luck : {false, true}) {
    for (std::size_t moved = most_moved; moved > 0;) {
      if (!refinement.try_moving(moved, by_luck)) moved = moved * 4 / 5;
    }
  }
  return refinement.rounds();
}
