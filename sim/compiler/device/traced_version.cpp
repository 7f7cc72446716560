#include "device/traced_version.hpp"

#include <llvm/Analysis/TargetTransformInfo.h>
#include <llvm/Transforms/Utils/LowerMemIntrinsics.h>

#include "device/preparation.hpp"
#include "device/primitive_calls.hpp"
#include "device/registers.hpp"
#include "device/stretches.hpp"
#include "device/unrolling.hpp"

namespace wb::simcc {

using namespace llvm;

namespace {

// What a kernel is given is in global memory, so it cannot be one of the shared arrays.
void place_arguments_in_global_memory(Function& kernel) {
  Builder builder(start_of(kernel));
  for (Argument& argument : kernel.args()) {
    if (!argument.getType()->isPointerTy() || argument.hasByValAttr()) continue;
    Value* global = builder.CreateAddrSpaceCast(&argument, builder.getPtrTy(global_space));
    argument.replaceUsesWithIf(as_generic(builder, global),
                               [&](Use& use) { return use.getUser() != global; });
  }
}

void tell_what_primitives_touch(Module& module) {
  for (const char* name :
       {"shuffle", "ballot", "match", "reduce", "transpose_fragment", "active_mask"}) {
    if (Function* primitive = module.getFunction(std::string("wb_sim_") + name))
      primitive->setMemoryEffects(MemoryEffects::inaccessibleMemOnly());
  }
  for (const char* name : {"mma", "rows_to_fragments", "fragments_to_rows"}) {
    Function* primitive = module.getFunction(std::string("wb_sim_") + name);
    if (primitive == nullptr) continue;
    primitive->setMemoryEffects(MemoryEffects::inaccessibleOrArgMemOnly());
    for (Argument& argument : primitive->args()) {
      if (argument.getType()->isPointerTy()) argument.addAttr(Attribute::NoCapture);
    }
  }
  // An atomic concerns no other lane, so a loop round it may be unrolled like any other.
  if (Function* atomic = module.getFunction("wb_sim_atomic")) {
    atomic->setNotConvergent();
    for (User* call : atomic->users()) cast<CallBase>(call)->setNotConvergent();
  }
}

void expand_copies(Function& function) {
  constexpr std::uint64_t most_unrolled = 512;
  for (MemIntrinsic* fill : all<MemIntrinsic>(function)) {
    auto* copy = dyn_cast<MemTransferInst>(fill);
    const auto* length = dyn_cast<ConstantInt>(fill->getLength());
    const TargetTransformInfo defaults(function.getParent()->getDataLayout());
    if (length != nullptr && length->getZExtValue() <= most_unrolled && !isa<MemMoveInst>(fill)) {
      Builder builder(fill);
      const std::uint64_t width =
          MinAlign(MinAlign(length->getZExtValue(), 4),
                   MinAlign(fill->getDestAlign().valueOrOne().value(),
                            copy == nullptr ? 4 : copy->getSourceAlign().valueOrOne().value()));
      Type* type = builder.getIntNTy(8 * width);
      for (std::uint64_t done = 0; done < length->getZExtValue(); done += width) {
        const auto at = [&](Value* pointer) {
          return builder.CreateInBoundsPtrAdd(pointer, builder.getInt64(done));
        };
        Value* value =
            copy != nullptr
                ? builder.CreateAlignedLoad(
                      type, at(copy->getRawSource()),
                      commonAlignment(copy->getSourceAlign().valueOrOne(), done))
                : builder.CreateMul(builder.CreateZExt(cast<MemSetInst>(fill)->getValue(), type),
                                    builder.getInt(APInt::getSplat(8 * width, {8, 1})));
        builder.CreateAlignedStore(value, at(fill->getRawDest()),
                                   commonAlignment(fill->getDestAlign().valueOrOne(), done));
      }
    } else if (auto* set = dyn_cast<MemSetInst>(fill)) {
      expandMemSetAsLoop(set);
    } else if (auto* move = dyn_cast<MemMoveInst>(fill)) {
      expandMemMoveAsLoop(move, defaults);
    } else {
      expandMemCpyAsLoop(cast<MemCpyInst>(fill), defaults);
    }
    fill->eraseFromParent();
  }
}

void note_resources(Function& function, KernelFacts& kernel, const Options& options) {
  constexpr unsigned register_file = 65536;
  unsigned most = options.most_registers != 0 ? options.most_registers : 255;
  if (kernel.thread_bound != 0)
    most = std::min(255U, register_file / alignTo(kernel.thread_bound, 32U) /
                              std::max(kernel.least_blocks, 1U) / 8 * 8);
  kernel.registers = std::min(registers_of(function), std::max(most, 16U));
  for (const AllocaInst* variable : all<AllocaInst>(function)) {
    if (is_in_local_memory(*variable))
      kernel.local_bytes += bytes_of(*function.getParent(), variable->getAllocatedType());
  }
}

}  // namespace

void make_traced_version(Module& module, DeviceProgram& program, const Options& options,
                         const Machine& gpu) {
  remove_markers(module, false);
  stripNonLineTableDebugInfo(module);
  tell_what_primitives_touch(module);
  for (const KernelFacts& kernel : program.kernels)
    place_arguments_in_global_memory(*module.getFunction(kernel.symbol));
  for (Function* function : definitions(module)) {
    for (Instruction* instruction : all(*function)) {
      if (options.fast_math && isa<FPMathOperator>(instruction))
        instruction->setHasApproxFunc(true);
    }
  }
  gpu.run_passes(module,
                 "function(infer-address-spaces),thinlto-pre-link<O3>,function(loop(loop-rotate))");
  for (Function* function : definitions(module)) {
    unroll_as_nvcc_does(*function);
    expand_copies(*function);
  }
  gpu.run_passes(
      module,
      "function(loop-unroll<O3>,sroa<modify-cfg>,instcombine<no-verify-fixpoint>,simplifycfg)");
  // What NVPTX's code generator does before it selects instructions.
  gpu.run_passes(
      module,
      "function(sroa<modify-cfg>,infer-address-spaces,separate-const-offset-from-gep,slsr,"
      "early-cse<memssa>,nary-reassociate,early-cse,loop-mssa(licm),infer-alignment,"
      "load-store-vectorizer,dce,loop-simplify)");
  for (KernelFacts& kernel : program.kernels)
    note_resources(*module.getFunction(kernel.symbol), kernel, options);

  Records records(module);
  for (Function* function : definitions(module)) {
    trace_stretches(*function, records);
    add_sites_to_calls(*function, records);
  }
  StripDebugInfo(module);
}

}  // namespace wb::simcc
