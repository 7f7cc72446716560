// How a lab program stores its cases and judges its jobs.
#include "wb/lab.hpp"

#include "../scratch_folder.hpp"

std::vector<wb::Case> wb::lab_cases() {
  return {{"seven", CaseUse::benchmark, [](Random&) { return Dataset{{}, as_column<int>({7})}; }}};
}

namespace wb {
namespace {

using StoredImage = testing::ScratchFolder;

TEST_F(StoredImage, KeepsItsChannels) {
  for (const std::size_t channels : {1, 2, 3, 4}) {
    const Data image = Image{2, 1, channels, std::vector<std::uint8_t>(2 * channels, 9)};
    const auto make = [&](Random&) { return Dataset{{image}, image}; };
    store_case(folder, {"image", CaseUse::committed, make}, default_seed);
    const StoredCase stored = load_case(folder);
    EXPECT_EQ(read_data(stored.inputs.at(0), stored.type), image);
    EXPECT_EQ(read_data(stored.expected, stored.type), image);
  }
}

// The status of a program whose one job gives `answer` where 7 is expected.
int status_of(int answer, const decltype(Job::compare)& compare) {
  static const Step step{"only", 0, "", false, &typeid(void), nullptr, check_kernel_gaps};
  [[maybe_unused]] static const bool is_registered = register_step(step);
  std::deque<Lab::CommandLine> later;
  Lab lab("lab", "", {"--case", "seven"}, later);
  lab.parse(0);
  const auto result = [&] { return as_column<int>({answer}); };
  lab.run_steps([&](const Trial& trial) {
    trial.perform({host_device(), {}, [] { return Sample(); }, result, compare});
  });
  return lab.status();
}

TEST(Job, MaySayHowItsResultIsJudged) {
  const auto wants_one_more = [](const Data& expected, const Data& result) {
    return compare(as_column<int>({std::get<Table<int>>(expected).values.at(0) + 1}), result);
  };
  EXPECT_EQ(status_of(7, {}), exit_passed);
  EXPECT_EQ(status_of(8, {}), exit_failed);
  EXPECT_EQ(status_of(7, wants_one_more), exit_failed);
  EXPECT_EQ(status_of(8, wants_one_more), exit_passed);
}

}  // namespace
}  // namespace wb
