// The simulator from outside: scenarios' reports, the settings and the profile.
#include <gmock/gmock.h>

#include <fstream>
#include <string>

#include "shell.hpp"

namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

Outcome run(const std::string& scenario, const std::string& environment = "") {
  return shell(environment + " '" SCENARIOS "' " + scenario);
}

int line_marked(const std::string& mark) {
  std::ifstream source(SCENARIOS_SOURCE);
  int number = 1;
  for (std::string line; std::getline(source, line) && !line.ends_with("// @" + mark);) ++number;
  return number;
}

struct Fault {
  const char* scenario;
  const char* mark;
  const char* kind;
  friend void PrintTo(const Fault& fault, std::ostream* out) { *out << fault.scenario; }
};

class FaultyScenario : public testing::TestWithParam<Fault> {};

TEST_P(FaultyScenario, IsReportedFirstAtItsLine) {
  const auto [scenario, mark, kind] = GetParam();
  const Outcome outcome = run(scenario);
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.output, StartsWith(SCENARIOS_SOURCE ":" + std::to_string(line_marked(mark)) +
                                         ": error: " + kind));
}

INSTANTIATE_TEST_SUITE_P(Simulator, FaultyScenario,
                         testing::Values(Fault{"kernels_in_two_streams", "copy", "not waited for"},
                                         Fault{"copy_in_another_stream", "copy", "not waited for"},
                                         Fault{"read_early_without_hooks", "libc",
                                               "not waited for"},
                                         Fault{"copy_past_host_array", "short", "out of bounds"},
                                         Fault{"late_race", "late", "race in global"},
                                         Fault{"shift_bytes", "bytes", "race in global"},
                                         Fault{"ticket_without_fence", "ticket", "race in global"},
                                         Fault{"meet_too_many_blocks", "meet", "deadlock"},
                                         Fault{"forget_to_wait", "wait", "race in shared"},
                                         Fault{"shuffle_in_branch", "shuffle", "divergent"},
                                         Fault{"wild_index", "wild", "out of bounds"},
                                         Fault{"time_without_waiting", "elapsed", "not waited for"},
                                         Fault{"null_pointer", "fill", "null pointer"},
                                         Fault{"host_array", "fill", "host pointer"},
                                         Fault{"device_array", "symbol", "device variable"}));

class RightScenario : public testing::TestWithParam<const char*> {};

TEST_P(RightScenario, GetsNoReport) {
  const Outcome outcome = run(GetParam(), "WB_SIM_WORKERS=3");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.output, "");
}

INSTANTIATE_TEST_SUITE_P(Simulator, RightScenario,
                         testing::Values("wait_for_event", "two_streams", "ticket_with_fence",
                                         "meet_resident_blocks", "search", "peek_before_atomic",
                                         "walk_whole_tile", "leave_in_a_function", "fork",
                                         "forget_to_return", "pass_references",
                                         "second_reader_peeks"));

TEST(Simulator, SeveralWorkersGiveTheReportAndResultOfOne) {
  const std::string expected = run("late_race", "WB_SIM_WORKERS=1").output;
  EXPECT_THAT(expected, AllOf(HasSubstr("block (2000,0,0)"), HasSubstr("block (7,0,0)"),
                              HasSubstr("\n1 more than one each\n")));
  for (const std::string workers : {"2", "3", "8"})
    EXPECT_EQ(run("late_race", "WB_SIM_WORKERS=" + workers).output, expected);
}

TEST(Simulator, KeepsTheProgramsOwnFailingStatus) {
  EXPECT_EQ(run("host_array 5").status, 5);
}

TEST(Simulator, AtomicsOnSeveralWorkersLoseNoUpdate) {
  // 262,144 threads are 7 * 37,449 and one more.
  EXPECT_EQ(run("count_remainders", "WB_SIM_WORKERS=4").output,
            "37450 37449 37449 37449 37449 37449 37449 ");
}

TEST(Simulator, BlocksRunInTheOrderThatIsAskedFor) {
  EXPECT_EQ(run("note_order").output, "0 1 2 3 4 ");
  EXPECT_EQ(run("note_order", "WB_SIM_ORDER=reverse").output, "4 3 2 1 0 ");
  EXPECT_EQ(run("note_order", "WB_SIM_ORDER=sideways").status, 2);
}

TEST(Simulator, ASeedInterleavesBlocksTheSameWayEachTime) {
  EXPECT_EQ(run("trust_the_order").output, "0 ");
  const std::string shuffled = run("trust_the_order", "WB_SIM_ORDER=1 WB_SIM_WORKERS=1").output;
  EXPECT_NE(shuffled, "0 ");
  EXPECT_EQ(run("trust_the_order", "WB_SIM_ORDER=1 WB_SIM_WORKERS=3").output, shuffled);
}

TEST(Simulator, RepeatedLaunchesGiveTheResultsOfRunningEach) {
  EXPECT_EQ(run("repeat_launches").output, "6 ");
  EXPECT_THAT(
      run("repeat_launches", "WB_SIM_PROFILE=/dev/stdout").output,
      AllOf(HasSubstr(R"("launches": 10,)"), HasSubstr(R"("global_load_requests": 81920,)")));
}

TEST(Simulator, ALargeLaunchRepeatsThoughItsBufferIsAllocatedInEachTurn) {
  EXPECT_EQ(run("repeat_with_fresh_buffers").output, "1 -1024");
  EXPECT_EQ(run("repeat_with_fresh_buffers", "WB_SIM_SKIP_REPEATS=0").output, "4 -1024");
}

TEST(Simulator, SwapsOfOneWordAreEstimatedToWaitForEachOtherIfTheyChangeIt) {
  EXPECT_THAT(run("swaps_that_change").output, testing::EndsWith("slow"));
  EXPECT_THAT(run("swaps_that_change_nothing").output, testing::EndsWith("fast"));
}

TEST(Simulator, CopiesInTwoStreamsOverlapAndTheirTimesAreCalledEstimates) {
  const Outcome outcome = run("overlap");
  EXPECT_THAT(outcome.output, AllOf(HasSubstr("are estimates"), testing::EndsWith("\n1")));
}

TEST(Simulator, WarnsOfAHostClockThatIsStoppedBeforeTheKernel) {
  const Outcome outcome = run("time_with_the_host");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.output,
              HasSubstr(":" + std::to_string(line_marked("clock")) + ": warning: clock read"));
}

TEST(Simulator, TakesTheLimitsOfTheChosenCard) {
  EXPECT_EQ(run("describe_card").output, "9.0 132 232448");
  EXPECT_EQ(run("describe_card", "WB_SIM_GPU=t4").output, "7.5 40 65536");
  EXPECT_EQ(run("describe_card", "WB_SIM_SHRINK=16").output, "9.0 8 232448");
  EXPECT_EQ(run("describe_card", "WB_SIM_GPU=t4 WB_SIM_SHRINK=1000").output, "7.5 1 65536");
  const Outcome unknown = run("describe_card", "WB_SIM_GPU=abacus");
  EXPECT_EQ(unknown.status, 2);
  EXPECT_THAT(unknown.output, HasSubstr("h100, rtx4060, t4"));
}

TEST(Simulator, ChecksCanBeTurnedOff) {
  EXPECT_EQ(run("shift_bytes", "WB_SIM_CHECKS=0").status, 0);
}

TEST(Simulator, RefusesASettingThatIsNoNumber) {
  const Outcome outcome = run("search", "WB_SIM_WORKERS=two");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.output, HasSubstr("WB_SIM_WORKERS"));
}

TEST(Simulator, ProfileScalesALargeGridAndCountsCopies) {
  const Outcome outcome = run("two_streams", "WB_SIM_PROFILE=/dev/stdout");
  EXPECT_EQ(outcome.status, 0);
  // Two launches of 1024 blocks of four warps, each loading 128 bytes once.
  for (const char* entry :
       {R"("sampled": true)", R"("launches": 2,)", R"("async_copies_pinned": 2,)",
        R"("copies_pageable": 1,)", R"("streams_used": 3,)", R"("global_load_requests": 8192,)",
        R"("global_load_sectors": 32768,)", "scaled from a sample of 256", R"("estimated_ms")",
        R"("limited_by")"}) {
    EXPECT_THAT(outcome.output, HasSubstr(entry));
  }
}

TEST(Simulator, ProfileGivesTheMostDeviceMemoryHeldAtOnce) {
  const auto peak_of = [](const char* scenario) {
    const std::string key = R"("peak_device_bytes": )";
    const std::string profile = run(scenario, "WB_SIM_PROFILE=/dev/stdout").output;
    return std::stoll(profile.substr(profile.find(key) + key.size()));
  };
  EXPECT_EQ(peak_of("allocate_in_turns") - peak_of("search"), 31'000);
}

TEST(Simulator, FailsIfTheProfileCannotBeWritten) {
  EXPECT_EQ(run("two_streams", "WB_SIM_PROFILE=/dev/null/profile.json").status, 1);
}

}  // namespace
