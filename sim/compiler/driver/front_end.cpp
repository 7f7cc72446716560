#include "driver/front_end.hpp"

#include <unistd.h>

#include <algorithm>
#include <iostream>
#include <utility>

#include "driver/dialect.hpp"
#include "driver/precompiled_prelude.hpp"

namespace wb::simcc {
namespace {

Words both_passes(const Options& options) {
  const std::string architecture = std::to_string(options.architecture);
  const bool too_old = options.standard.ends_with("11") || options.standard.ends_with("03");
  Words words{clang(), "-x", "cuda", "--cuda-gpu-arch=sm_" + architecture, "--cuda-feature=+ptx80",
              "-nocudainc", "-nocudalib", "--cuda-path=/nonexistent",
              // This chooses today's way to launch a kernel.
              "-Xclang", "-target-sdk-version=12.3", "-D__CUDA_ARCH_LIST__=" + architecture + "0",
              "-std=" + (too_old ? "c++14" : options.standard), "-include", "wb_sim/prelude.h",
              "-fsigned-char",
              // Reports name a file as the command did.
              "-fdebug-compilation-dir=.",
              // What nvcc and g++ let pass.
              "-Xclang", "-fcuda-allow-variadic-functions", "-fno-strict-return",
              "-fno-strict-aliasing", "-Wno-c++11-narrowing", "-Wno-register",
              "-Wno-vla-cxx-extension", "-Wno-reserved-user-defined-literal",
              "-Wno-unknown-warning-option", "-Wno-unused-command-line-argument",
              "-Wno-ignored-optimization-argument", "-Wno-unknown-cuda-version", "-Wuninitialized"};
  if (options.fast_math) words.emplace_back("-D__USE_FAST_MATH__");
  if (options.relocatable) words.emplace_back("-D__CUDACC_RDC__");
  if (options.openmp && !openmp_library().empty())
    words = words + Words{"-fopenmp", "-idirafter", openmp_headers()};
  if (!options.target.empty()) words.push_back("--target=" + options.target);
  if (isatty(STDERR_FILENO) != 0) words.emplace_back("-fcolor-diagnostics");
  words = words + options.preprocessor + Words{"-isystem", headers()};
  // Before the system's, which may be another version. That folder itself must keep its place.
  return cccl().empty() || cccl() == "/usr/include" ? words : words + Words{"-isystem", cccl()};
}

Words device_pass(const Options& options, const std::string& source) {
  Words words = both_passes(options);
  for (const std::string& flag : options.host_flags) {
    if (flag.starts_with("-D") || flag.starts_with("-I") || flag.find("-prefix-map=") != flag.npos)
      words.push_back(flag);
  }
  return words + Words{"--cuda-device-only",
                       "-w",
                       "-fno-discard-value-names",
                       "-Xclang",
                       "-debug-info-kind=constructor",
                       "-Xclang",
                       "-dwarf-version=4",
                       options.fuses ? "-ffp-contract=fast-honor-pragmas" : "-ffp-contract=off",
                       source};
}

Words dependency_file(const Options& options, const std::string& object) {
  Words words = options.dependency_flags;
  if (words.empty()) return words;
  if (std::ranges::count(words, "-MT") == 0) words = words + Words{"-MQ", object};
  if (std::ranges::count(words, "-MF") == 0)
    words = words + Words{"-MF", std::filesystem::path(object).replace_extension(".d")};
  return words;
}

}  // namespace

Words host_pass(const Options& options, const std::string& source) {
  Words words = both_passes(options) + Words{"--cuda-host-only", "-ffp-contract=off"};
  for (const std::string& flag : options.host_flags) {
    if (flag != "-fopenacc") words.push_back(flag);
  }
  // Any file will do for the GPU's code: with one, clang says which stub is which kernel.
  return words + Words{options.debugs_host ? "-g" : "-gline-tables-only",
                       "-gdwarf-4",
                       "-fPIC",
                       "-fno-optimize-sibling-calls",
                       "-Xclang",
                       "-fcuda-include-gpubinary",
                       "-Xclang",
                       "/dev/null",
                       source};
}

Bitcode run_front_end(const Options& options, const std::string& source, const std::string& object,
                      const ScratchFolder& scratch) {
  Bitcode bitcode{scratch / "host.bc", scratch / "device.bc"};
  const Words unoptimised{"-O2", "-Xclang", "-disable-llvm-passes", "-emit-llvm", "-c", "-o"};
  const PrecompiledPrelude host_prelude(options, host_pass), device_prelude(options, device_pass);
  bool uses_preludes = host_prelude.exists() || device_prelude.exists();
  bool blames_preludes = false;
  Dialect dialect(scratch, options.relocatable);
  for (;;) {
    const auto flags = [&](const PrecompiledPrelude& prelude) {
      return (uses_preludes ? prelude.flags() : Words()) + dialect.flags() + unoptimised;
    };
    Process host(host_pass(options, source) + dependency_file(options, object) +
                     flags(host_prelude) + Words{bitcode.host},
                 scratch / "host.txt");
    Process device(device_pass(options, source) + flags(device_prelude) + Words{bitcode.device},
                   scratch / "device.txt");
    const bool host_failed = host.wait() != 0;
    const bool failed = device.wait() != 0 || host_failed;
    // Both passes read all the code, so most errors would be printed twice.
    std::string diagnostics = read_file(scratch / "host.txt");
    if (!host_failed) diagnostics += read_file(scratch / "device.txt");
    if (failed && dialect.respell(diagnostics)) continue;
    // Only the headers themselves can say that a file is at fault.
    if (failed && std::exchange(uses_preludes, false)) {
      blames_preludes = true;
      continue;
    }
    std::cerr << diagnostics;
    if (failed) throw Failure("");
    if (blames_preludes) {
      host_prelude.discard();
      device_prelude.discard();
    }
    return bitcode;
  }
}

}  // namespace wb::simcc
