// Arguments, messages, timers and the small helpers of wb.h.
#include "classic_program.hpp"
#include "gputk.h"
#include "wb/output.hpp"

#ifdef wbCheck
#error Labs define wbCheck themselves.
#endif
#define ERROR 0
#define DEBUG 1

namespace wb::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::MatchesRegex;
using ClassicNames = ClassicProgram;

TEST_F(ClassicNames, OptionsAreReadByTheirFirstLetter) {
  const wbArg_t read =
      arguments("-i old -input my-a.raw,,b.raw, word -s 7 -expected e -o o -type vector");
  ASSERT_EQ(wbArg_getInputCount(read), 2);
  EXPECT_STREQ(wbArg_getInputFile(read, 0), "my-a.raw");
  EXPECT_STREQ(wbArg_getInputFiles(read)[1], "b.raw");
  EXPECT_STREQ(wbArg_getExpectedOutputFile(read), "e");
  EXPECT_STREQ(wbArg_getOutputFile(read), "o");
  EXPECT_STREQ(wbArg_getType(read), "vector");
  EXPECT_STREQ(wbArg_getSessionId(read), "session_id_disabled");
  wbArg_delete(read);
}

TEST_F(ClassicNames, ArgumentsStartEmptyAndCanBeSet) {
  wbArg_t made = wbArg_new(nullptr, nullptr);
  EXPECT_THAT(made,
              ::testing::FieldsAre(::testing::NotNull(), 0, nullptr, nullptr, nullptr, nullptr));
  wbDelete(wbArg_getSessionId(made));
  wbArg_setSessionId(made, _envSessionId());
  wbArg_setInputCount(made, 1);
  wbArg_setInputFiles(made, wbNewArray(char*, 1));
  wbArg_setInputFile(made, 0, wbString_duplicate("in"));
  wbArg_setOutputFile(made, wbString_duplicate(string("out")));
  wbArg_setExpectedOutputFile(made, wbString_duplicate("expected"));
  wbArg_setType(made, sessionId());
  EXPECT_EQ(wbString(made.inputFiles[0], made.outputFile, made.expectedOutput, made.type),
            "inoutexpectedsession_id_disabled");
  wbArg_delete(made);
}

TEST_F(ClassicNames, FaultyCommandLinesAreExplained) {
  EXPECT_THAT(run([] { arguments("--help -i a"); }), ends(0, "Unexpected program option --help\n"));
  EXPECT_THAT(run([] { arguments("-i"); }), ends(2, "Option -i needs a value"));
  for (const char* words : {"--atol x", "--rtol=-1", "--atol nan", "--atol="}) {
    EXPECT_THAT(run([&] { arguments(words); }), ends(2, "must be a number from 0")) << words;
  }
  int rows = 0;
  const Outcome outcome = run([&] { wbImport(wbArg_getInputFile(arguments("-i a"), 1), &rows); });
  EXPECT_THAT(
      outcome,
      ends(2,
           "asks for input 1 (counting from 0), but -i names 1 file.\nFailed to import file.\n"));
}

TEST_F(ClassicNames, PartsAreJoinedAsAStreamWould) {
  EXPECT_EQ(wbString(), "");
  EXPECT_EQ(wbString("a", 1, 'b', 1.5F, 1234567.0, wbTrue, wbFalse), "a1b1.51.23457e+06TrueFalse");
  EXPECT_EQ(wbString(vector<int>{1, 2}, vector<double>{}, vector<string>{"a", "b"}),
            R"({1, 2}{}{"a", "b"})");
}

TEST_F(ClassicNames, EveryLevelPrintsAndNoneEndsTheProgram) {
  const auto log_all = [] {
    wbLog(unknown, -1);
    wbLog(OFF, 0);
    wbLog(FATAL, 1);
    wbLog(ERROR, 2);
    wbLog(WARN, 3);
    wbLog(INFO, 4);
    gpuTKLog(DEBUG, 5);
    wbLog(TRACE, 6, "!");
  };
  EXPECT_THAT(run(log_all), ends(0, "-1\n0\n1\n2\n3\n4\n5\n6!\n"));
  const Outcome json = run([&] {
    set_output_format(OutputFormat::json_lines);
    log_all();
  });
  EXPECT_THAT(
      json.output,
      MatchesRegex(
          R"(.*"Unknown".*"Off".*"Fatal".*"Error".*"Warn".*"Info".*"Debug".*)"
          R"(\{"data": \{"file": "[^"]*names_test.cpp", "function": "[^"]*", "id": "[-0-9a-f]{36}", )"
          R"("level": "Trace", "line": [0-9]+, "message": "6!", "mpi_rank": 0, .*"type": "logger"\}.)"));
}

TEST_F(ClassicNames, AStopEndsTheNewestTimerOfItsKindAndMessage) {
  const auto time = [] {
    wbTime_start(Generic, "never stopped");
    wbTime_start(GPU, "outer");
    wbTime_start(GPU, "inner ", 1);
    wbTime_stop(Copy, "outer");
    wbTime_stop(GPU, "no such timer");
    wbTime_stop(GPU, "outer");
    gpuTKTime_stop(GPU, "");
  };
  EXPECT_THAT(run(time).output,
              MatchesRegex(R"( *\[GPU\] outer: [0-9.]+ ms. *\[GPU\] inner 1: [0-9.]+ ms.)"));
  const Outcome json = run([&] {
    set_output_format(OutputFormat::json_lines);
    time();
  });
  EXPECT_THAT(
      json.output,
      MatchesRegex(R"(.*"kind": "GPU", "message": "outer", .*"message": "inner 1", .*"timer"\}.)"));
}

TEST_F(ClassicNames, TimerKindsKeepTheirValues) {
  EXPECT_THAT((vector<int>{wbTimerKind_Generic, wbTimerKind_IO, wbTimerKind_GPU, wbTimerKind_Copy,
                           wbTimerKind_Driver, wbTimerKind_CopyAsync, wbTimerKind_Compute,
                           wbTimerKind_CPUGPUOverlap}),
              ElementsAre(0, 1, 2, 3, 4, 5, 6, 7));
}

TEST_F(ClassicNames, ExitFailsAndAssertNeedsDebugging) {
  EXPECT_THAT(run([] { wbExit(); }), ends(1, ""));
  EXPECT_THAT(run([] { wbAssert(false); }), ends(0, ""));
}

TEST_F(ClassicNames, ImagesHaveAccessorsAndOwnTheirData) {
  wbReal_t* const data = wbNew(wbReal_t);
  wbImage_t owner = wbImage_new(1, 1, 1, data);
  EXPECT_EQ(wbImage_getData(owner), data);
  wbImage_t image = wbImage_new(4, 2);
  EXPECT_THAT(*image, ::testing::FieldsAre(4, 2, wbImage_channels, 12, ::testing::NotNull()));
  wbImage_setWidth(image, wbImage_getWidth(owner));
  wbImage_setHeight(image, wbImage_getHeight(owner) + 1);
  wbImage_setChannels(image, wbImage_getChannels(owner) + 3);
  wbImage_setPitch(image, wbImage_getPitch(owner) + 4);
  wbImage_setData(owner, std::exchange(image->data, data));
  EXPECT_THAT(*image, ::testing::FieldsAre(1, 2, 4, 5, data));
  for (wbImage_t each : {owner, image, wbImage_t{}}) wbImage_delete(each);
  EXPECT_THAT(run([] { wbImage_new(50000, 50000); }), ends(2, "the limit is 2147483647 samples"));
}

TEST_F(ClassicNames, PathsJoinAndFoldersAreMade) {
  char* const here = wbDirectory_current();
  char* const path = wbPath_join(here, "Lab/", string("/Dataset"), 7);
  EXPECT_EQ(path, (std::filesystem::current_path() / "Lab/Dataset/7").string());
  EXPECT_EQ(wbDirectory_create(path), path);
  EXPECT_TRUE(std::filesystem::is_directory("Lab/Dataset/7"));
  free(here);
  free(path);
}

TEST_F(ClassicNames, SparseRowsBecomeJaggedDiagonals) {
  // 3 0 1 0 / 0 0 0 0 / 0 2 4 1 / 1 0 0 1
  const int offsets[] = {0, 2, 2, 5, 7};
  const int columns[] = {0, 2, 1, 2, 3, 0, 3};
  const float values[] = {3, 1, 2, 4, 1, 1, 1};
  int *order, *lengths, *starts, *jagged_columns;
  float* jagged_values;
  CSRToJDS(4, offsets, columns, values, &order, &lengths, &starts, &jagged_columns, &jagged_values);
  EXPECT_THAT(vector(order, order + 4), ElementsAre(2, 0, 3, 1));
  EXPECT_THAT(vector(lengths, lengths + 4), ElementsAre(3, 2, 2, 0));
  EXPECT_THAT(vector(starts, starts + 3), ElementsAre(0, 3, 6));
  EXPECT_THAT(vector(jagged_columns, jagged_columns + 7), ElementsAre(1, 0, 0, 2, 2, 3, 3));
  EXPECT_THAT(vector(jagged_values, jagged_values + 7), ElementsAre(2, 3, 1, 4, 1, 1, 1));
  for (int* array : {order, lengths, starts, jagged_columns}) free(array);
  free(jagged_values);
}

TEST_F(ClassicNames, EveryNameHasItsGpuTkSpelling) {
  const std::filesystem::path include = WB_INCLUDE_FOLDER;
  const string aliases = content(include / "gputk.h");
  int names = 0;
  for (const auto& header : std::filesystem::directory_iterator(include / "wb/classic")) {
    string text = content(header);
    std::ranges::replace_if(
        text, [](char c) { return isalnum(c) == 0 && c != '_'; }, ' ');
    stringstream words(text);
    for (string name; words >> name;) {
      const size_t prefix = name.starts_with("st_") ? 3 : 0;
      if (name.find("wb") != prefix || isupper(name[prefix + 2]) == 0 || name.ends_with('_'))
        continue;
      const string alias = string(name).replace(prefix, 2, "gpuTK");
      EXPECT_NE(aliases.find(wbString("#define ", alias, " ", name, "\n")), string::npos) << name;
      ++names;
    }
  }
  EXPECT_GT(names, 100);
}

}  // namespace
}  // namespace wb::testing
