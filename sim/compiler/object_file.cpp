#include "object_file.hpp"

#include <llvm/Linker/Linker.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include "device/checked_version.hpp"
#include "device/preparation.hpp"
#include "device/retargeting.hpp"
#include "device/traced_version.hpp"
#include "host/host_checks.hpp"
#include "host/registration.hpp"
#include "ir/machines.hpp"

namespace wb::simcc {

void write_object(const Options& options, const Bitcode& bitcode, const std::string& path) {
  llvm::LLVMContext context;
  std::unique_ptr<llvm::Module> host = read_module(bitcode.host, context);
  std::unique_ptr<llvm::Module> checked = read_module(bitcode.device, context);
  const Machine cpu(host->getTargetTriple(), "", options.optimises);
  const Machine gpu(checked->getTargetTriple(), "sm_" + std::to_string(options.architecture), true);

  const HostNames names = take_registrations(*host);
  DeviceProgram program = prepare(*checked, names, options, gpu);
  std::unique_ptr<llvm::Module> traced = llvm::CloneModule(*checked);

  make_traced_version(*traced, program, options, gpu);
  retarget(*traced, program, *host, Version::traced);
  finish_version(*traced, cpu, Version::traced, true);

  make_checked_version(*checked, program, options);
  retarget(*checked, program, *host, Version::checked);
  finish_version(*checked, cpu, Version::checked, !options.debugs_device);

  redirect_managed_variables(*host, program, names);
  keep_calls_apart(*host);
  if (options.checks) watch_device_variables(*host, names);
  cpu.run_passes(*host, options.optimises ? "default<O2>" : "default<O0>");
  add_host_hooks(*host, options.checks);

  llvm::Linker linker(*host);
  if (linker.linkInModule(std::move(checked)) || linker.linkInModule(std::move(traced)))
    refuse("cannot join the host's code and the device's");
  register_program(*host, program, names, options);
  cpu.write_object(*host, path);
}

}  // namespace wb::simcc
