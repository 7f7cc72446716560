#include <future>
#include <thread>

#include <wb/dataset.hpp>

namespace {

using wb::CaseUse;

bool is_hit(std::uint64_t seed, std::uint64_t point) {
  const wb::RandomBlock block = wb::philox(seed, point / 2);
  const std::uint64_t x = block.word[point % 2 * 2] / 2;
  const std::uint64_t y = block.word[point % 2 * 2 + 1] / 2;
  return (x * x + y * y) >> 62 == 0;
}

// On all processors, or the largest case would take a minute.
std::int64_t reference_hits(std::uint64_t seed, std::uint64_t points) {
  const unsigned workers = std::max(1U, std::thread::hardware_concurrency());
  std::vector<std::future<std::int64_t>> parts;
  parts.reserve(workers);
  for (unsigned worker = 0; worker < workers; ++worker) {
    parts.push_back(std::async(std::launch::async, [=] {
      std::int64_t hits = 0;
      for (std::uint64_t point = worker; point < points; point += workers)
        hits += is_hit(seed, point);
      return hits;
    }));
  }
  std::int64_t hits = 0;
  for (auto& part : parts) hits += part.get();
  return hits;
}

// The last point and the one after it are hits, so that one point too few or too many shows.
wb::Case points_case(std::string name, CaseUse use, std::int64_t points,
                     std::vector<std::string> arguments = {}) {
  const auto make = [=](wb::Random& random) {
    std::int64_t seed = 0;
    do {
      seed = random.integer(0, std::int64_t{1} << 52);
    } while (!is_hit(seed, points - 1) || !is_hit(seed, points));
    return wb::Dataset{{wb::as_column<std::int64_t>({points, seed})},
                       wb::as_column<std::int64_t>({reference_hits(seed, points)})};
  };
  wb::Case recipe{std::move(name), use, make, std::move(arguments)};
  recipe.size = {static_cast<double>(points), "points"};
  return recipe;
}

wb::Case only_for(std::vector<std::string> steps, wb::Case recipe) {
  recipe.steps = std::move(steps);
  return recipe;
}

}  // namespace

std::vector<wb::Case> wb::lab_cases() {
  std::vector<Case> cases = {
      points_case("1", CaseUse::committed, 1),
      points_case("2", CaseUse::committed, 2),
      points_case("65", CaseUse::committed, 65),
      points_case("1023", CaseUse::committed, 1023),
      points_case("1026", CaseUse::committed, 1026),
      points_case("in_pieces", CaseUse::committed, 5001, {"--device-memory", "50000"}),
      points_case("100001", CaseUse::committed, 100'001),
      // More hits than a float can count one by one, on threads that interleave even on one core.
      only_for({"sequential", "openmp"},
               points_case("past_floats", CaseUse::generated, 25'000'001, {"--threads", "3"})),
      scale_model(10, points_case("simulated_1e7", CaseUse::estimated, 10'000'000)),
      points_case("1e7", CaseUse::benchmark, 10'000'000),
      points_case("1e8", CaseUse::benchmark, 100'000'000),
      only_for({"classic", "combiner"}, points_case("1e9", CaseUse::benchmark, 1'000'000'000)),
  };
  add_thread_series(cases, only_for({"openmp"}, points_case("", CaseUse::benchmark, 100'000'000)));
  return cases;
}
