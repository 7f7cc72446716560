// wb-simcc in nvcc's place: its flags, its refusals, and what gdb and an old processor make of its
// programs.
#include <gmock/gmock.h>

#include <filesystem>
#include <fstream>

#include "shell.hpp"

namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::StartsWith;

class Simcc : public testing::Test {
 protected:
  void SetUp() override { ASSERT_NE(mkdtemp(folder_.data()), nullptr); }
  void TearDown() override { std::filesystem::remove_all(folder_); }

  void write(const std::string& name, const std::string& text) {
    std::ofstream(folder_ + "/" + name) << text;
  }
  Outcome run(const std::string& command) {
    return shell("cd '" + folder_ + "' && export NVCC='" SIMCC "' && " + command);
  }
  Outcome compile(const std::string& source, const std::string& flags = "-c",
                  const std::string& then = "") {
    write("step.cu", source);
    return run("\"$NVCC\" step.cu " + flags + then);
  }

 private:
  std::string folder_ = testing::TempDir() + "wb simcc XXXXXX";
};

TEST_F(Simcc, ErrorsPointIntoTheSourceOnce) {
  const Outcome outcome = compile(R"(int on_host() { return 1; }
    __global__ void step(int* out) {
      out[0] = on_host();
    })");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.output, StartsWith("step.cu:3:"));
  EXPECT_EQ(outcome.output.find("error:"), outcome.output.rfind("error:"));
}

TEST_F(Simcc, APrecompiledPreludeChangesNoCodeAndFollowsItsHeaders) {
  write("step.cu", R"(
    __global__ void step(float* out) { assert(out != nullptr); *out = sqrtf(*out) + ADDED; }
    void start(float* out) { step<<<1, 1>>>(out); })");
  const std::string build = "kit/wb-simcc -c step.cu ";
  const auto count_preludes = [&] { return run("ls kit/preludes | grep -c pch").output; };
  const std::string is_as_plain = " && strip -g step.o && cmp -s plain.o step.o";
  ASSERT_EQ(run(R"(mkdir kit && cp "$NVCC" kit && cp -rL "${NVCC%/*}/include" kit)").status, 0);
  ASSERT_EQ(run(build + "-DADDED=2 && strip -g step.o -o plain.o && mkdir kit/preludes").status, 0);

  EXPECT_EQ(run(build + "-DADDED=1" + is_as_plain).status, 1);
  EXPECT_EQ(run(build + "-DADDED=2 -MD" + is_as_plain + " && grep -q threads.h step.d").status, 0);
  EXPECT_EQ(count_preludes(), "2\n");  // the host's and the device's

  EXPECT_EQ(run(build + "-DADDED=2 -DNDEBUG && ! grep -q 'out != nullptr' step.o").status, 0);
  EXPECT_EQ(count_preludes(), "4\n");

  run(R"(printf '#undef ADDED\n#define ADDED 2\n' >>kit/include/wb_sim/prelude.h)");
  const Outcome changed = run(build + "-DADDED=1" + is_as_plain);
  EXPECT_EQ(changed.status, 0);
  EXPECT_EQ(changed.output, "");
  EXPECT_EQ(count_preludes(), "2\n");
}

TEST_F(Simcc, RefusesMoreMemoryThanAGpuHasAtItsLine) {
  EXPECT_THAT(compile("__constant__ float first[10000];\n__constant__ float second[10000];").output,
              StartsWith("step.cu:2: error: too much constant memory"));
  EXPECT_THAT(compile(R"(
    __global__ void step(int* values) {
      __shared__ int left[96 * 96], right[96 * 96];
      left[0] = right[0] = values[0];
    })")
                  .output,
              StartsWith("step.cu:2: error: too much shared memory"));
}

// A machine that has a toolkit would hide what a laptop lacks.
TEST_F(Simcc, TheSystemsThrustAndCubNeedNoHeaderOfAToolkit) {
  if (!std::filesystem::exists("/usr/include/thrust")) GTEST_SKIP() << "no libthrust-dev";
  write("step.cu", R"(
    #include <thrust/device_vector.h>
    #include <thrust/reduce.h>
    #include <cub/cub.cuh>
    #include <cuda/atomic>
    int main() {
      const thrust::device_vector<int> threes(100, 3);
      printf("%d\n", thrust::reduce(threes.begin(), threes.end()));
    })");
  EXPECT_EQ(
      run("mkdir system && for name in thrust cub cuda nv; do ln -s /usr/include/$name "
          "system; done && \"$NVCC\" -isystem system -MD -MF step.d -c step.cu && \"$NVCC\" "
          "step.o && ./a.out && grep -c system/thrust/reduce.h step.d; grep /usr/local step.d")
          .output,
      "300\n1\n");
}

TEST_F(Simcc, CompilesOldCodeCleanlyAndWritesADepfile) {
  const Outcome outcome =
      compile(R"(#include <iostream>
    using namespace std;
    int size = 4;
    __global__ void step(int*, float = 1) {}
    int main() { step << <1, size >> > (NULL); })",
              "-c -std=c++11 -Xcompiler -Wall,-Wextra,-Werror -MD", " && cat step.d");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.output, AllOf(StartsWith("step.o: "), HasSubstr(" step.cu")));
}

TEST_F(Simcc, BuildsACoursesMakefileOfSeveralFiles) {
  write("Makefile",
        "FLAGS = -O3 -m64 -gencode arch=compute_70,code=sm_70 -arch=sm_80 -lineinfo -Xptxas -v "
        "-DSCALE=3\n"
        "all: kernel.o helper.o main.o\n\t$(NVCC) $(FLAGS) $^ -o program -lcudart "
        "-L/usr/local/cuda/lib64\n"
        "%.o: %.cu\n\t$(NVCC) $(FLAGS) -dc $< -o $@\n"
        "%.o: %.cpp\n\t$(NVCC) $(FLAGS) -c $<\n");
  write("helper.cu", R"(__device__ int table[2] = {10, 20};
    __device__ int* second = &table[1];
    #ifdef __CUDA_ARCH__
    __device__ int scaled(int value) { return SCALE * value + __CUDA_ARCH__; }
    #endif)");
  write("kernel.cu", R"(extern __device__ int* second;
    __device__ int scaled(int value);
    __managed__ int result;
    __global__ void step() { result = scaled(*second); }
    int launch() { step<<<1, 1>>>(); cudaDeviceSynchronize(); return result; })");
  write("main.cpp", R"(#include <cuda_runtime.h>
    #include <cstdio>
    int launch();
    int main() { std::printf("%d", launch()); return cudaGetLastError(); })");
  const Outcome outcome = run("make -s NVCC=\"'$NVCC'\" && ./program");
  EXPECT_EQ(outcome.output, "860");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(run("\"$NVCC\" -c kernel.cu").output,
              ContainsRegex("kernel.cu:4: error: .*-rdc=true"));
}

constexpr const char* scaling = R"(__global__ void scale(float* values, float factor) {
    const int index = blockIdx.x * blockDim.x + threadIdx.x;
    float doubled = 2.0f * index;
    values[index] = fmaf(1 + factor, 1 - factor, -1) + doubled;
  }
  int main() {
    float* values;
    cudaMallocManaged(&values, 64 * sizeof(float));
    scale<<<2, 32>>>(values, 0x1p-15f);
    cudaDeviceSynchronize();
    printf("%a %g", values[0], values[35]);
    return cudaFree(values);
  })";

TEST_F(Simcc, AProgramKeepsItsTablesOfAllItsKernelsAndFunctions) {
  const Outcome outcome = compile(R"(
    #include <cstdio>
    __device__ int twice(int x) { return 2 * x; }
    __device__ int square(int x) { return x * x; }
    template <int x> __global__ void show(int which) {
      int (*const functions[])(int) = {twice, square};
      printf("%d ", functions[which](x));
    }
    int main(int argc, char**) {
      void (*const kernels[])(int) = {show<3>, show<4>, show<5>};
      kernels[argc]<<<1, 1>>>(argc);
      kernels[argc + 1]<<<1, 1>>>(argc - 1);
      return cudaDeviceSynchronize();
    })",
                                  "-O2 -o step", " && ./step");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.output, "16 10 ");
}

TEST_F(Simcc, AProfileTellsAChainOfWaitsFromWaitsSideBySide) {
  // Each block waits for the one before it, and posts either before that or after.
  const Outcome built = compile(R"(
    __device__ unsigned tickets;
    __device__ volatile int posted[40];
    __global__ void relay(bool posts_first) {
      const unsigned own = atomicAdd(&tickets, 1);
      if (posts_first) posted[own] = 1;
      while (own > 0 && posted[own - 1] == 0) {}
      if (!posts_first) posted[own] = 1;
    }
    int main(int argc, char**) {
      relay<<<40, 1>>>(argc > 1);
      return cudaDeviceSynchronize();
    })",
                                "-o step");
  ASSERT_EQ(built.status, 0) << built.output;
  const std::string profile = "WB_SIM_PROFILE=/dev/stdout ./step";
  EXPECT_THAT(run(profile).output, HasSubstr(R"("most_waits_in_a_chain": 15,)"));
  EXPECT_THAT(run(profile + " first").output, HasSubstr(R"("most_waits_in_a_chain": 1,)"));
}

TEST_F(Simcc, BlocksThatOnlyGlanceAtASharedResultWaitForNobody) {
  const Outcome outcome = compile(R"(
    __device__ unsigned best;
    __global__ void improve() {
      const unsigned own = blockIdx.x == 0 ? 1 : 100 - blockIdx.x;
      for (int round = 0; round < 3; ++round) {
        if (atomicAdd(&best, 0) < own + round) atomicMax(&best, own + round);
      }
    }
    int main() {
      improve<<<40, 1>>>();
      return cudaDeviceSynchronize();
    })",
                                  "-o step", " && WB_SIM_PROFILE=/dev/stdout ./step");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.output, HasSubstr(R"("most_waits_in_a_chain": 0,)"));
}

TEST_F(Simcc, ADefaultStreamOfItsOwnThreadWaitsForNoOtherAndCanBeCaptured) {
  write("other.cu", "__global__ void unused() {}");
  const auto run_with = [&](const std::string& flags) {
    return compile(R"(__global__ void add_one(int* value) { ++*value; }
      int main(int words, char**) {
        int* value;
        cudaMallocManaged(&value, sizeof(int));
        *value = 0;
        cudaStream_t other;
        cudaStreamCreate(&other);
        add_one<<<1, 1, 0, other>>>(value);
        if (words > 1) cudaStreamSynchronize(other);
        add_one<<<1, 1>>>(value);
        cudaStreamSynchronize(0);
        printf("%d ", *value);
        cudaFree(value);
        printf("%s\n", cudaGetErrorName(cudaStreamBeginCapture(0, cudaStreamCaptureModeGlobal)));
      })",
                   flags + " -o step", " && ./step waits && ./step");
  };
  for (const char* flags :
       {"--default-stream per-thread", "-DCUDA_API_PER_THREAD_DEFAULT_STREAM"}) {
    const Outcome outcome = run_with(flags);
    EXPECT_THAT(outcome.output, AllOf(StartsWith("2 cudaSuccess\n"),
                                      HasSubstr("step.cu:1: error: not waited for")));
    EXPECT_NE(outcome.status, 0);
  }
  ASSERT_EQ(run("\"$NVCC\" -c other.cu").status, 0);
  for (const char* flags : {"", "--default-stream per-thread other.o"}) {
    EXPECT_EQ(run_with(flags).output,
              "2 cudaErrorStreamCaptureUnsupported\n2 cudaErrorStreamCaptureUnsupported\n");
  }
  EXPECT_THAT(run_with("--default-stream per_thread").output, HasSubstr("not per_thread"));
}

TEST_F(Simcc, TellsTheHostWhichArchitectureItCompiledFor) {
  const Outcome outcome = compile(R"(__global__ void step() {}
    int main() {
      cudaFuncAttributes kernel;
      cudaFuncGetAttributes(&kernel, step);
      printf("%d %d %d", __CUDA_ARCH_LIST__, kernel.ptxVersion, kernel.binaryVersion);
    })",
                                  "-arch=sm_75 -o step", " && ./step");
  EXPECT_EQ(outcome.output, "750 75 90");
}

TEST_F(Simcc, LinksWithoutOptimisation) {
  EXPECT_EQ(compile(scaling, "-O0 -o step", " && ./step").output, "-0x1p-30 70");
}

TEST_F(Simcc, GdbShowsAKernelsLocalsAndItsThread) {
  if (shell("command -v gdb").status != 0) GTEST_SKIP() << "there is no gdb";
  const Outcome outcome =
      compile(scaling, "-G -o step",
              " && WB_SIM_WORKERS=1 gdb -batch -ex 'break step.cu:4 if blockIdx.x == 1 && "
              "threadIdx.x == 3' -ex run -ex 'info locals' -ex 'print threadIdx' ./step");
  EXPECT_THAT(outcome.output,
              AllOf(HasSubstr("index = 35"), HasSubstr("doubled = 70"), HasSubstr("x = 3, y = 0")));
}

#ifdef __x86_64__
TEST_F(Simcc, ItsProgramsGiveTheSameOnAProcessorWithoutAvx) {
  if (shell("command -v qemu-x86_64").status != 0) GTEST_SKIP() << "there is no QEMU";
  EXPECT_EQ(compile(scaling, "-o step", " && ./step").output, "-0x1p-30 70");
  EXPECT_EQ(run("ulimit -v 8000000 && qemu-x86_64 -cpu core2duo ./step").output, "-0x1p-30 70");
}
#endif

}  // namespace
