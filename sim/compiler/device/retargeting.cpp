#include "device/retargeting.hpp"

#include "device/arithmetic.hpp"
#include "device/survey.hpp"
#include "driver/options.hpp"
#include "ir/records.hpp"

namespace wb::simcc {

using namespace llvm;

namespace {

void read_positions(Function& function) {
  static const std::map<StringRef, const char*> variables{
      {"tid", "threadIdx"}, {"ntid", "blockDim"}, {"ctaid", "blockIdx"}, {"nctaid", "gridDim"}};
  std::map<StringRef, Value*> values;
  for (CallInst* site : all<CallInst>(function)) {
    if (!is_position_register(callee_of(site))) continue;
    const StringRef name = callee_of(site).drop_front(StringRef("llvm.nvvm.read.ptx.sreg.").size());
    Value*& value = values[name];
    Builder entry(start_of(function));
    if (value == nullptr && name == "laneid") {
      value = entry.CreateAnd(load_invariant(entry, entry.getInt32Ty(),
                                             context_field(entry, offsetof(sim::Context, thread))),
                              sim::warp_lanes - 1);
    } else if (value == nullptr) {
      value = load_invariant(
          entry, entry.getInt32Ty(),
          thread_variable(entry, variables.at(name.split('.').first), 4 * (name.back() - 'x')));
    }
    replace(site, value);
  }
}

// A pointer to shared memory is an offset in the block's own.
void resolve_shared_pointers(Function& function) {
  const auto is_shared = [](const Value* value) {
    return value->getType()->isPointerTy() &&
           value->getType()->getPointerAddressSpace() == shared_space;
  };
  for (Instruction* access : all(function)) {
    if (Value* pointer = getLoadStorePointerOperand(access);
        pointer != nullptr && is_shared(pointer)) {
      access->setOperand(
          isa<StoreInst>(access) ? 1 : 0,
          new AddrSpaceCastInst(pointer, PointerType::get(function.getContext(), 0), "", access));
    }
  }
  Value* base = nullptr;
  for (AddrSpaceCastInst* conversion : all<AddrSpaceCastInst>(function)) {
    if (!is_shared(conversion) && !is_shared(conversion->getOperand(0))) continue;
    if (base == nullptr) {
      Builder entry(start_of(function));
      base = load_invariant(entry, entry.getPtrTy(),
                            context_field(entry, offsetof(sim::Context, shared_base)));
    }
    Builder builder(conversion);
    Value* number = builder.CreatePtrToInt(conversion->getOperand(0), builder.getInt64Ty());
    replace(conversion,
            is_shared(conversion)
                ? builder.CreateIntToPtr(
                      builder.CreateSub(number, builder.CreatePtrToInt(base, number->getType())),
                      conversion->getType())
                : builder.CreateAddrSpaceCast(builder.CreatePtrAdd(base, number),
                                              conversion->getType()));
  }
}

void add_entry(Module& module, const KernelFacts& facts, Version version) {
  Function& kernel = *module.getFunction(facts.symbol);
  Builder builder(module.getContext());
  Function* entry =
      Function::Create(FunctionType::get(builder.getVoidTy(), {builder.getPtrTy()}, false),
                       GlobalValue::ExternalLinkage, entry_symbol(facts.symbol, version), module);
  builder.SetInsertPoint(BasicBlock::Create(module.getContext(), "", entry));
  std::vector<Value*> arguments;
  for (const Argument& parameter : kernel.args()) {
    Value* place = builder.CreateLoad(
        builder.getPtrTy(),
        builder.CreateConstGEP1_32(builder.getPtrTy(), entry->getArg(0), parameter.getArgNo()));
    Type* type = parameter.getType();
    arguments.push_back(parameter.hasByValAttr() ? place
                        : type->isIntegerTy(1)   ? builder.CreateIsNotNull(
                                                       builder.CreateLoad(builder.getInt8Ty(), place))
                                               : builder.CreateLoad(type, place));
  }
  CallInst* start = builder.CreateCall(&kernel, arguments);
  start->setAttributes(kernel.getAttributes().removeFnAttributes(module.getContext()));
  // After a thread has waited, the CPU mispredicts each return.
  start->setTailCall(!start->hasByValArgument());
  builder.CreateRetVoid();
  kernel.setLinkage(GlobalValue::InternalLinkage);
  // Its lines would be lost in a caller that has none.
  kernel.addFnAttr(Attribute::NoInline);
}

Constant* declared(Module& module, const std::string& symbol) {
  return module.getOrInsertGlobal(symbol, ArrayType::get(Type::getInt8Ty(module.getContext()), 0));
}

void relocate_variables(Module& module, const DeviceProgram& program, Version version) {
  for (const auto& [symbol, name] : program.shared_names) {
    GlobalVariable* variable = module.getGlobalVariable(symbol);
    if (variable == nullptr) continue;
    relocate(*variable, [&, &symbol = symbol](Builder& builder) {
      Value* field = builder.CreatePtrAdd(declared(module, shared_symbol(symbol)),
                                          builder.getInt64(offsetof(sim::SharedVariable, offset)));
      // The mask tells the optimiser how the variable is aligned.
      return builder.CreateIntToPtr(
          builder.CreateAnd(load_invariant(builder, builder.getInt64Ty(), field), -1024LL),
          variable->getType());
    });
    if (!variable->use_empty())
      refuse("the simulator does not support the address of `" + name +
             "` in the initial value of a table");
    if (version == Version::checked) {
      Records records(module);
      const std::uint64_t bytes =
          variable->isDeclaration() ? 0 : bytes_of(module, variable->getValueType());
      GlobalVariable* record = records.global(
          Records::record({records.text(name), records.number(64, bytes), records.number(64, 0)}));
      auto* declaration = cast<GlobalVariable>(declared(module, shared_symbol(symbol)));
      record->takeName(declaration);
      record->setLinkage(GlobalValue::ExternalLinkage);
      declaration->replaceAllUsesWith(record);
      declaration->eraseFromParent();
    }
    variable->eraseFromParent();
  }
  for (const auto& [symbol, facts] : program.variables) {
    GlobalVariable* variable = module.getGlobalVariable(symbol);
    if (variable == nullptr) continue;
    const std::string record =
        variable->isDeclaration() ? exported_symbol(symbol) : variable_symbol(symbol);
    relocate(*variable, [&](Builder& builder) {
      return builder.CreateAddrSpaceCast(address_of_variable(builder, record), variable->getType());
    });
    // What is left of it is its initial value, of which one is enough.
    if (variable->isDeclaration()) continue;
    variable->setName(entry_symbol(symbol, version));
    if (version == Version::traced) variable->setLinkage(GlobalValue::PrivateLinkage);
  }
}

void list_constants(Module& module) {
  Records records(module);
  std::vector<Constant*> constants;
  for (GlobalVariable& variable : module.globals()) {
    if (!variable.isConstant() || !variable.hasPrivateLinkage()) continue;
    constants.push_back(
        Records::record({ConstantExpr::getPointerCast(&variable, records.null()->getType()),
                         records.number(64, bytes_of(module, variable.getValueType()))}));
  }
  GlobalVariable* list = records.global(records.list(constants));
  list->setName(constants_symbol);
  list->setLinkage(GlobalValue::ExternalLinkage);
}

// The host has functions of the same names, and so has the other version.
void rename_functions(Module& module, Version version) {
  for (Function& function : make_early_inc_range(module)) {
    for (const char* attribute :
         {"target-cpu", "target-features", "frame-pointer", "denormal-fp-math-f32"})
      function.removeFnAttr(attribute);
    StringRef name = function.getName();
    if (function.isDeclaration() && function.use_empty()) {
      function.eraseFromParent();
    } else if (name.consume_front("wb_sim_math_libm_")) {
      const std::string in_library = name.str();
      if (Function* same = module.getFunction(in_library)) same->setName(in_library + ".device");
      function.setName(in_library);
      function.addFnAttr(Attribute::NoBuiltin);
      function.addFnAttr("wb-library");
    } else if (!name.starts_with("llvm.") && !name.starts_with("wb_sim_") &&
               !name.starts_with("wb.") && !function.hasFnAttribute("wb-library")) {
      function.setName(name + (version == Version::checked ? ".run" : ".trace"));
      if (!function.isDeclaration() && function.hasExternalLinkage())
        function.setLinkage(GlobalValue::WeakAnyLinkage);
    }
  }
  for (Function* function : definitions(module)) function->setUWTableKind(UWTableKind::Async);
}

}  // namespace

void relocate(GlobalVariable& variable, const std::function<Value*(Builder&)>& address_in) {
  convertUsersOfConstantsToInstructions({&variable});
  variable.removeDeadConstantUsers();
  std::map<Function*, Value*> addresses;
  for (Use& use : make_early_inc_range(variable.uses())) {
    auto* user = dyn_cast<Instruction>(use.getUser());
    if (user == nullptr) continue;
    Value*& address = addresses[user->getFunction()];
    if (address == nullptr) {
      Builder entry(start_of(*user->getFunction()));
      address = address_in(entry);
    }
    use.set(address);
  }
}

Value* address_of_variable(Builder& builder, const std::string& record_symbol) {
  static_assert(offsetof(sim::Variable, address) == 0);
  return load_invariant(builder, builder.getPtrTy(),
                        declared(*builder.GetInsertBlock()->getModule(), record_symbol));
}

void retarget(Module& module, const DeviceProgram& program, const Module& host, Version version) {
  module.setTargetTriple(host.getTargetTriple());
  module.setDataLayout(host.getDataLayout());
  for (const char* name :
       {"nvvm.annotations", "nvvmir.version", "llvm.module.flags", "llvm.ident"}) {
    if (NamedMDNode* node = module.getNamedMetadata(name)) node->eraseFromParent();
  }
  module.addModuleFlag(Module::Warning, "Debug Info Version", DEBUG_METADATA_VERSION);
  module.getGlobalVariable(callables_list)->setName(callables_symbol(version));
  relocate_variables(module, program, version);
  for (Function* function : definitions(module)) {
    read_positions(*function);
    resolve_shared_pointers(*function);
    compute_as_a_gpu(*function);
    // A misaligned access is reported, and must not also stop the CPU.
    for (Instruction* access : all(*function)) {
      if (auto* load = dyn_cast<LoadInst>(access))
        load->setAlignment(std::min(load->getAlign(), Align(8)));
      if (auto* store = dyn_cast<StoreInst>(access))
        store->setAlignment(std::min(store->getAlign(), Align(8)));
    }
  }
  for (const KernelFacts& kernel : program.kernels) add_entry(module, kernel, version);
  if (version == Version::checked) list_constants(module);
  rename_functions(module, version);
}

void finish_version(Module& module, const Machine& cpu, Version version, bool optimises) {
  // Past these sizes, compiling well takes longer than it saves.
  const unsigned most_instructions = version == Version::checked ? 30000 : 1500;
  for (Function* function : definitions(module)) {
    if (optimises && function->getInstructionCount() <= most_instructions) continue;
    function->removeFnAttr(Attribute::AlwaysInline);
    function->addFnAttr(Attribute::NoInline);
    function->addFnAttr(Attribute::OptimizeNone);
  }
  if (version == Version::checked) {
    cpu.run_passes(
        module,
        "function(early-cse,simplifycfg,instcombine<no-verify-fixpoint>,sroa<modify-cfg>,"
        "loop-mssa(loop-rotate,licm),simplifycfg,loop(indvars,loop-deletion,loop-unroll-full),"
        "sroa<modify-cfg>,early-cse<memssa>,instcombine<no-verify-fixpoint>,loop-mssa(licm),adce,"
        "simplifycfg)");
  }
  cpu.run_passes(module, "globaldce");
  for (Function* function : definitions(module)) choose_fused_multiply_add(*function);
}

}  // namespace wb::simcc
