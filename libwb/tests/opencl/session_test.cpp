#include <array>
#include <optional>

#include <gmock/gmock.h>

#include "wb/error.hpp"
#include "wb/opencl.hpp"

namespace wb::opencl {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::ThrowsMessage;

class OpenCl : public testing::Test {
 protected:
  void SetUp() override {
    try {
      session.emplace();
    } catch (const Unavailable& obstacle) {
      GTEST_SKIP() << obstacle.what();
    }
  }

  cl::Program build(const std::string& source) { return session->build({"answer.cl", source}); }

  std::optional<Session> session;
};

TEST_F(OpenCl, RunsAFileSavedOnWindowsWithAGapInAComment) {
  cl::Kernel kernel(build("\xEF\xBB\xBF__kernel void square(__global int* x) {\r\n"
                          "  // WB_TODO();\r\n  x[get_global_id(0)] *= x[get_global_id(0)];\r\n}"),
                    "square");
  std::array values{2, -3, 5};
  const cl::Buffer buffer(session->context(), CL_MEM_COPY_HOST_PTR, sizeof values, values.data());
  kernel.setArg(0, buffer);
  session->queue().enqueueNDRangeKernel(kernel, cl::NullRange, values.size());
  session->queue().enqueueReadBuffer(buffer, CL_TRUE, 0, sizeof values, values.data());
  EXPECT_THAT(values, testing::ElementsAre(4, 9, 25));
}

TEST_F(OpenCl, ABuildFailureShowsTheLogWithTheFilesOwnLine) {
  EXPECT_THAT([&] { build("__kernel void f(__global int* x) {\n  *x = misspelt;\n}\n"); },
              ThrowsMessage<Error>(AllOf(HasSubstr("answer.cl:2"), HasSubstr("misspelt"))));
}

TEST_F(OpenCl, TheFirstGapIsReportedWithItsFileAndLine) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_EXIT(build("__kernel void f() {\n\n  WB_TODO();\n  WB_TODO();\n}\n"),
              testing::ExitedWithCode(exit_failed), "answer.cl:3: not implemented yet");
}

TEST_F(OpenCl, ADeviceIsChosenByNameOrNumberAndAnUnknownOneListsThem) {
  const std::string name = session->device_name();
  EXPECT_EQ(Session(name).device_name(), name);
  EXPECT_THAT([] { const Session other("abacus"); },
              ThrowsMessage<InputError>(
                  AllOf(HasSubstr("0: " + Session("0").device_name()), HasSubstr(name))));
}

TEST_F(OpenCl, TooLittleMemoryNamesBothAmounts) {
  const cl_ulong present = session->device().getInfo<CL_DEVICE_GLOBAL_MEM_SIZE>();
  constexpr std::size_t tebibyte = std::size_t{1} << 40;
  const auto ask = [&] { session->require_memory({tebibyte, tebibyte}); };
  EXPECT_THAT(
      ask, ThrowsMessage<Unavailable>(
               AllOf(HasSubstr("2097152 MiB"), HasSubstr(std::to_string(present >> 20) + " MiB"))));
}

TEST_F(OpenCl, AFailedCallIsExplained) {
  const cl::Kernel kernel(build("__kernel void f(__global int* x) { *x = 1; }"), "f");
  const auto launch = [&] { session->queue().enqueueNDRangeKernel(kernel, cl::NullRange, 1); };
  EXPECT_THAT([&] { with_explained_errors(launch); },
              ThrowsMessage<Error>(
                  AllOf(HasSubstr("clEnqueueNDRangeKernel"), HasSubstr("not every argument"))));
}

}  // namespace
}  // namespace wb::opencl
