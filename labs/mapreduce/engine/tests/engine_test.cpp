// Every test runs on each back end, and the whole program also runs on several ranks.
#include <gtest/gtest.h>

#include <map>
#include <string>

#include <mapreduce/cpu.hpp>
#include <wb/random.hpp>

#include "engines.hpp"

namespace {

class CpuEngine : public EngineOn<mr::OnCpu, WeightedSums> {
 public:
  using EngineOn::EngineOn;

  mr::RoundsRun iterate(std::vector<std::int64_t>& factors, mr::RoundLimit limit,
                        mr::Indices indices) const override {
    return mr::iterate(WeightedSums(), factors, limit,
                       [&](WeightedSums job) { return fast(job, indices); });
  }
};

class MapReduce : public testing::TestWithParam<std::string> {
 protected:
  void SetUp() override {
    const bool on_threads = GetParam() == "threads";
    if (on_threads || GetParam() == "sequential") {
      engine = std::make_unique<CpuEngine>(mr::Resources{.threads = on_threads ? 3 : 1});
      records = 150'001;  // enough for three threads on each of three ranks
      return;
    }
#ifdef CUDA_BACKEND
    try {
      engine = make_cuda_engine({.device_bytes = GetParam().ends_with("chunks") ? 20'000U : 0});
    } catch (const wb::Unavailable& obstacle) {
      GTEST_SKIP() << obstacle.what();
    }
#endif
  }

  std::vector<unsigned> random_values() const {
    return wb::Random(1).values(records, 0U, ~0U - 2);
  }

  std::unique_ptr<Engine> engine;
  std::size_t records = 9001;
};

// What the mapper of FirstAndLast emits for each key, in order.
std::map<unsigned, std::vector<unsigned>> emitted(const std::vector<unsigned>& values,
                                                  unsigned keys) {
  std::map<unsigned, std::vector<unsigned>> of_key;
  for (const unsigned value : values) {
    if (value % 3 >= 1) of_key[value % keys].push_back(value);
    if (value % 3 == 2) of_key[(value + 1) % keys].push_back(value);
  }
  return of_key;
}

TEST_P(MapReduce, CountsWords) {
  constexpr unsigned width = 40;
  wb::Random random(2);
  std::map<std::string, std::uint64_t> expected;
  std::string text;
  for (std::size_t line = 1; line <= records / 16; ++line) {
    for (auto words = random.integer(0, 8); words > 0; --words) {
      const std::string word = std::to_string(random.integer(0, 300));
      ++expected[word];
      text += word + ' ';
    }
    text.resize(line * width, ' ');
  }
  std::vector<std::pair<const std::string, std::uint64_t>> counted;
  for (const auto& [word, count] : engine->count_words({text.data(), records / 16, width})) {
    counted.emplace_back(word.letters, count);
  }
  EXPECT_EQ(counted, std::vector(expected.begin(), expected.end()));
}

TEST_P(MapReduce, ClassicPathReducesInTheOrderOfTheInput) {
  const std::vector<unsigned> values = random_values();
  for (const unsigned keys : {1U, 1'000'000U}) {
    mr::Pairs<FirstAndLast> expected;
    for (const auto& [key, of_key] : emitted(values, keys))
      expected.push_back({key, {of_key.front(), of_key.back()}});
    EXPECT_EQ(engine->classic({keys}, mr::values_of(values)), expected) << keys << " keys";
  }
}

TEST_P(MapReduce, NothingEmittedGivesNoPairsAndIdentities) {
  for (const std::vector<unsigned>& values : {std::vector<unsigned>{}, {3, 6}}) {
    EXPECT_TRUE(engine->classic({5}, mr::values_of(values)).empty());
    EXPECT_EQ(engine->fast(Extremes{{5}}, mr::values_of(values)),
              mr::Totals<Extremes>(5, {~0U, 0}));
  }
}

// 50,000 totals do not fit a block's shared memory.
TEST_P(MapReduce, FastPathTakesAnyValueType) {
  const std::vector<unsigned> values = random_values();
  for (const unsigned keys : {7U, 50'000U}) {
    mr::Totals<Extremes> expected(keys, {~0U, 0});
    for (const auto& [key, of_key] : emitted(values, keys)) {
      expected[key] = {std::ranges::min(of_key), std::ranges::max(of_key)};
    }
    EXPECT_EQ(engine->fast(Extremes{{keys}}, mr::values_of(values)), expected) << keys << " keys";
  }
}

// With 20,000 keys only the totals fit shared memory, and with 40,000 neither they nor the factors.
TEST_P(MapReduce, SumsCarryAndBorrowPast32Bits) {
  const mr::Indices indices{std::uint64_t{1} << 33, records};
  for (const std::size_t keys : {1, 3, 20'000, 40'000}) {
    const std::vector<std::int64_t> factors = wb::Random(3).values<std::int64_t>(keys, -999, 999);
    mr::Totals<WeightedSums> expected(keys);
    for (std::size_t i = 0; i < records; ++i)
      expected[indices[i] % keys] += indices[i] * factors[indices[i] % keys];
    EXPECT_EQ(engine->fast(WeightedSums{mr::values_of(factors)}, indices), expected)
        << keys << " keys";
  }
}

TEST_P(MapReduce, RefusesAKeyPastTheCount) {
  const std::vector<unsigned> values(30, 7);
  EXPECT_THROW(engine->fast(Extremes{{8}, 7}, mr::values_of(values)), wb::Error);
}

TEST_P(MapReduce, MapsEachRecordInOrder) {
  const std::vector<char> text = wb::Random(4).values<char>(3 * records, 'a', 'z');
  std::vector<char> expected;
  for (std::size_t i = 2; i < text.size(); i += 3) expected.push_back(text[i]);
  EXPECT_EQ(engine->last_of_rows({text.data(), records, 3}), expected);
}

// 2^b takes b + 1 rounds to reach 0, and one more shows that nothing changes.
TEST_P(MapReduce, IteratesUntilSettled) {
  for (const int bits : {0, 14, 15, 20}) {
    std::vector<std::int64_t> factors{1, std::int64_t{1} << bits};
    const mr::RoundsRun run = engine->iterate(factors, {100}, {1, 40});
    EXPECT_EQ(run.count, bits + 2);
    EXPECT_TRUE(run.settled);
    EXPECT_EQ(factors, std::vector<std::int64_t>(2, 0));
  }
}

TEST_P(MapReduce, IteratesNoFurtherThanTheLimit) {
  for (const bool stop_when_settled : {true, false}) {
    std::vector<std::int64_t> factors{1 << 20};
    const mr::RoundsRun run = engine->iterate(factors, {17, stop_when_settled}, {1, 40});
    EXPECT_EQ(run.count, 17);
    EXPECT_FALSE(run.settled);
    EXPECT_EQ(factors.front(), 8);
  }
}

const std::vector<std::string> backends{
#ifdef CPU_BACKENDS
    "sequential",
    "threads",
#endif
#ifdef CUDA_BACKEND
    CUDA_BACKEND,
    CUDA_BACKEND "_in_chunks",
#endif
};

INSTANTIATE_TEST_SUITE_P(On, MapReduce, testing::ValuesIn(backends),
                         [](const auto& info) { return info.param; });

}  // namespace

int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  return mr::cluster::run([] { return RUN_ALL_TESTS(); });
}
