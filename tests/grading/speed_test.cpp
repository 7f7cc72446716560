#include "grading/speed.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace wb::cli {
namespace {

// A stand-in for a lab's program on a GPU, which prints these times.
Timing time_with(const std::vector<double>& times, bool is_right = true, Words* words = nullptr) {
  const auto run = [&](const Command& command) {
    if (words != nullptr) *words = command.words;
    Ending ending;
    for (const double time : times) {
      ending.output += fmt::format(R"({{"data": {{"ms": {}}}, "type": "run"}}
a student's own line
{{"data": {{"correctq": {}, "message": "2 differ"}}, "type": "solution"}}
)",
                                   time, is_right);
    }
    return ending;
  };
  return time_program(run, "program", {"large", ""});
}

TEST(Speed, IsEstimatedOnTheSameInputsForEveryone) {
  std::vector<Words> asked;
  const auto run = [&](const Command& command) {
    asked.push_back(command.words);
    return Ending{};
  };
  for (int student = 0; student < 2; ++student) estimate_program(run, "program", {"small", ""});
  EXPECT_EQ(std::ranges::count(asked.at(0), "--seed"), 1);
  EXPECT_EQ(asked.at(0), asked.at(1));
}

TEST(Speed, IsTheMedianAfterAWarmUpWithAFreshSeedForEachRun) {
  Words words;
  EXPECT_EQ(time_with({900, 5, 1, 3, 70, 2}, true, &words).milliseconds, 3);
  std::set<std::string> seeds;
  for (std::size_t i = 1; i < words.size(); ++i) {
    if (words[i - 1] == "--seed") seeds.insert(words[i]);
  }
  EXPECT_EQ(seeds.size(), 6U);
}

TEST(Speed, IsNotTakenFromAWrongAnswerOrFromExtraLines) {
  EXPECT_EQ(time_with({1}, false).verdict.outcome, Outcome::wrong_answer);
  EXPECT_EQ(time_with({1, 1, 1, 1, 1, 1, 1}).verdict.outcome, Outcome::fault);
  EXPECT_EQ(time_with({}).verdict.outcome, Outcome::fault);
}

TEST(Speed, EarnsInProportionUpToNineTenthsOfTheSolutions) {
  EXPECT_EQ(speed_score(15, 0.45), 7.5);
  EXPECT_EQ(speed_score(15, 0.9), 15);
  EXPECT_EQ(speed_score(15, 4), 15);
}

}  // namespace
}  // namespace wb::cli
