// clang registers kernels and variables with NVIDIA's runtime. This tells ours instead.
#pragma once

#include "device/device_program.hpp"
#include "driver/options.hpp"
#include "ir/llvm.hpp"

namespace wb::simcc {

// Removes clang's code for it. The stand-ins stay, in the order of the names, in a list of their
// own.
HostNames take_registrations(llvm::Module& host);
// Host code uses a __managed__ variable where the device does.
void redirect_managed_variables(llvm::Module& host, const DeviceProgram& program,
                                const HostNames& names);
// On the joined module.
void register_program(llvm::Module& module, const DeviceProgram& program, const HostNames& names,
                      const Options& options);

}  // namespace wb::simcc
