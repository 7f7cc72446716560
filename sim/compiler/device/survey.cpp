#include "device/survey.hpp"

#include <llvm/Demangle/Demangle.h>

#include "device/atomics.hpp"
#include "device/preparation.hpp"
#include "ir/source_places.hpp"

namespace wb::simcc {

using namespace llvm;

namespace {

const DIGlobalVariable* declaration_of(const GlobalVariable& variable) {
  SmallVector<DIGlobalVariableExpression*> expressions;
  variable.getDebugInfo(expressions);
  return expressions.empty() ? nullptr : expressions[0]->getVariable();
}

std::string name_of(const GlobalVariable& variable) {
  if (const DIGlobalVariable* declaration = declaration_of(variable))
    return declaration->getName().str();
  const std::string whole = demangled(variable.getName());
  return whole.substr(whole.rfind(':') + 1);
}

// Calls `visit` for each function and variable that a constant names.
template <class Visit>
void for_each_global(const Value* value, Visit visit) {
  if (const auto* global = dyn_cast<GlobalValue>(value)) return visit(*global);
  if (!isa<Constant>(value) || isa<ConstantData>(value)) return;
  for (const Value* part : cast<User>(value)->operands()) for_each_global(part, visit);
}

std::set<const Value*> take_managed_variables(Module& module) {
  std::set<const Value*> managed;
  if (GlobalVariable* list = module.getGlobalVariable("llvm.global.annotations")) {
    for (const Value* entry : list->getInitializer()->operands()) {
      StringRef text;
      getConstantStringInfo(cast<User>(entry)->getOperand(1)->stripPointerCasts(), text);
      if (text == "wb_sim_managed")
        managed.insert(cast<User>(entry)->getOperand(0)->stripPointerCasts());
    }
    list->eraseFromParent();
  }
  return managed;
}

void read_annotations(Module& module, DeviceProgram& program) {
  const NamedMDNode* annotations = module.getNamedMetadata("nvvm.annotations");
  if (annotations == nullptr) return;
  std::map<Function*, std::map<StringRef, std::uint32_t>> values;
  for (const MDNode* note : annotations->operands()) {
    auto* function = mdconst::dyn_extract_or_null<Function>(note->getOperand(0));
    const auto* value = mdconst::dyn_extract_or_null<ConstantInt>(note->getOperand(2));
    if (function != nullptr && value != nullptr)
      values[function][cast<MDString>(note->getOperand(1))->getString()] = value->getZExtValue();
  }
  for (Function* function : definitions(module)) {
    if (values[function]["kernel"] == 0) continue;
    const DISubprogram& source = *function->getSubprogram();
    KernelFacts kernel{function->getName().str(), source.getName().split('<').first.str()};
    kernel.exported = !function->hasLocalLinkage();
    kernel.thread_bound = values[function]["maxntidx"];
    kernel.least_blocks = values[function]["minctasm"];
    if (is_library(source.getFile())) kernel.flags |= sim::Kernel::of_library;
    for (const Argument& argument : function->args()) {
      Type* type = argument.hasByValAttr() ? argument.getParamByValType() : argument.getType();
      kernel.parameters.push_back({argument.getName().split('.').first.str(),
                                   static_cast<std::uint32_t>(bytes_of(module, type)),
                                   type->isPointerTy()});
    }
    program.kernels.push_back(kernel);
  }
}

std::uint32_t flags_for(const Instruction& instruction) {
  const StringRef name = callee_of(&instruction);
  if (const auto* load = dyn_cast<LoadInst>(&instruction); load != nullptr && load->isVolatile())
    return points_to_shared(load->getPointerOperand()) ? 0U : sim::Kernel::observes;
  if (name == "wb_sim_atomic") {
    const Value* address = instruction.getOperand(atomic_address);
    return is_used(&instruction) && !points_to_shared(address) ? sim::Kernel::observes : 0U;
  }
  if (name == "wb_sim_malloc" || name == "wb_sim_free")
    return sim::Kernel::has_effects | sim::Kernel::runs_in_order;
  const bool unrepeatable = name == "wb_sim_printf" || name == "wb_sim_clock" ||
                            name.starts_with("wb_sim_texture") || name.starts_with("wb_sim_launch");
  return unrepeatable ? sim::Kernel::has_effects : 0U;
}

void survey_kernel(Module& module, KernelFacts& kernel, const std::vector<Constant*>& callables) {
  Function& entry = *module.getFunction(kernel.symbol);
  SetVector<const Function*> reached;
  reached.insert(&entry);
  for (std::size_t next = 0; next < reached.size(); ++next) {
    if (reached[next]->isDeclaration() && !reached[next]->getName().starts_with("llvm.") &&
        !reached[next]->getName().starts_with("wb"))
      kernel.flags |= sim::Kernel::observes | sim::Kernel::has_effects | sim::Kernel::runs_in_order;
    for (const Instruction& instruction : instructions(*reached[next])) {
      kernel.flags |= flags_for(instruction);
      if (const auto* site = dyn_cast<CallInst>(&instruction); site && site->isIndirectCall()) {
        for (const Constant* callable : callables) reached.insert(cast<Function>(callable));
      }
      for (const Value* operand : instruction.operands()) {
        for_each_global(operand, [&](const GlobalValue& global) {
          if (const auto* function = dyn_cast<Function>(&global)) reached.insert(function);
          if (global.getAddressSpace() != shared_space ||
              !kernel.shared_variables.insert(global.getName().str()).second)
            return;
          if (!global.isDeclaration())
            kernel.static_shared_bytes += alignTo(bytes_of(module, global.getValueType()), 4);
        });
      }
    }
  }
  if (kernel.static_shared_bytes <= sim::most_static_shared_bytes) return;
  refuse_at(path_of(entry.getSubprogram()->getFile()), entry.getSubprogram()->getLine(),
            "too much shared memory: the __shared__ variables of kernel `" + kernel.name +
                "` take " + std::to_string(kernel.static_shared_bytes) +
                " bytes, and a block has 49152. Use smaller tiles, or dynamic shared memory with "
                "cudaFuncSetAttribute.");
}

}  // namespace

bool is_position_register(StringRef name) {
  if (!name.consume_front("llvm.nvvm.read.ptx.sreg.")) return false;
  const StringRef base = name.split('.').first;
  return base == "tid" || base == "ntid" || base == "ctaid" || base == "nctaid" || base == "laneid";
}

std::string demangled(StringRef symbol) {
  return demangle(symbol.str());
}

DeviceProgram find_kernels_and_variables(Module& module, const HostNames& names) {
  DeviceProgram program;
  read_annotations(module, program);
  const std::set<const Value*> managed = take_managed_variables(module);
  for (const char* list : {"llvm.used", "llvm.compiler.used"}) {
    if (GlobalVariable* used = module.getGlobalVariable(list)) used->eraseFromParent();
  }
  std::uint64_t constant_bytes = 0;
  for (GlobalVariable& variable : module.globals()) {
    variable.setComdat(nullptr);
    const std::string symbol = variable.getName().str();
    const unsigned space = variable.getAddressSpace();
    // Such a table cannot stay in the object: it must point into the simulator's memory.
    bool points_to_variables = false;
    if (variable.hasInitializer()) {
      for_each_global(variable.getInitializer(), [&](const GlobalValue& target) {
        points_to_variables |=
            isa<GlobalVariable>(target) && !cast<GlobalVariable>(target).isConstant();
      });
    }
    const bool built_in = symbol == "threadIdx" || symbol == "blockIdx" || symbol == "blockDim" ||
                          symbol == "gridDim";
    if (space == shared_space) {
      program.shared_names[symbol] = name_of(variable);
      // As on a GPU, where that lets neighbouring loads be merged.
      variable.setAlignment(std::max(variable.getAlign().valueOrOne(), Align(16)));
    } else if (!built_in &&
               (!variable.isConstant() || names.contains(symbol) || points_to_variables ||
                (variable.isDeclaration() && space != generic_space))) {
      const sim::VariableKind kind = managed.contains(&variable) ? sim::VariableKind::managed
                                     : space == constant_space   ? sim::VariableKind::constant
                                                                 : sim::VariableKind::device;
      program.variables[symbol] = {name_of(variable), kind, !variable.hasLocalLinkage()};
      if (kind == sim::VariableKind::constant)
        constant_bytes += bytes_of(module, variable.getValueType());
      if (const DIGlobalVariable* source = declaration_of(variable);
          source != nullptr && constant_bytes > sim::most_constant_bytes) {
        refuse_at(path_of(source->getFile()), source->getLine(),
                  "too much constant memory: with `" + name_of(variable) + "` this file has " +
                      std::to_string(constant_bytes) +
                      " bytes, and a GPU has 65536. Keep larger tables in global memory.");
      }
    } else {
      if (variable.hasInitializer()) variable.setLinkage(GlobalValue::PrivateLinkage);
      continue;
    }
    variable.setLinkage(GlobalValue::ExternalLinkage);
  }
  return program;
}

void survey(Module& module, DeviceProgram& program) {
  std::vector<Constant*> callables;
  for (Function* function : definitions(module)) {
    function->removeDeadConstantUsers();
    if (function->hasAddressTaken()) callables.push_back(function);
  }
  for (KernelFacts& kernel : program.kernels) survey_kernel(module, kernel, callables);
  auto* type = ArrayType::get(PointerType::get(module.getContext(), 0), callables.size());
  // Not a constant: LLVM would use it in place of a program's own table of the same functions.
  module.insertGlobalVariable(new GlobalVariable(type, false, GlobalValue::ExternalLinkage,
                                                 ConstantArray::get(type, callables),
                                                 callables_list));
}

}  // namespace wb::simcc
