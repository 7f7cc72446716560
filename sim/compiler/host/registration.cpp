#include "host/registration.hpp"

#include <llvm/Transforms/Utils/ModuleUtils.h>

#include "device/retargeting.hpp"
#include "ir/records.hpp"

namespace wb::simcc {

using namespace llvm;

namespace {

void find_pointers(const Module& module, Constant* value, std::uint64_t offset,
                   std::vector<Constant*>& offsets) {
  if (isa<ConstantData>(value)) return;
  if (value->getType()->isPointerTy())
    return offsets.push_back(ConstantInt::get(Type::getInt64Ty(module.getContext()), offset));
  auto* record = dyn_cast<StructType>(value->getType());
  for (unsigned index = 0; isa<ConstantAggregate>(value) && index < value->getNumOperands();
       ++index) {
    Constant* part = value->getAggregateElement(index);
    find_pointers(
        module, part,
        offset + (record != nullptr
                      ? module.getDataLayout().getStructLayout(record)->getElementOffset(index)
                      : index * bytes_of(module, part->getType())),
        offsets);
  }
}

class Registration {
 public:
  Registration(Module& module, const HostNames& names) : module_(module), records_(module) {
    const Constant* list = take(host_names_symbol);
    for (const auto& [device_name, host_name] : names)
      stand_ins_[device_name] = list->getAggregateElement(stand_ins_.size());
  }

  Constant* describe(const DeviceProgram& program, const Options& options) {
    std::vector<Constant*> kernels, variables, shared, callables;
    for (const KernelFacts& kernel : program.kernels) {
      define_stub_pointer(kernel);
      if (stand_ins_.contains(kernel.symbol)) kernels.push_back(describe(kernel));
    }
    for (const auto& [symbol, facts] : program.variables) {
      if (GlobalVariable* initial =
              module_.getGlobalVariable(entry_symbol(symbol, Version::checked)))
        variables.push_back(describe(symbol, facts, *initial));
    }
    for (const auto& [symbol, name] : program.shared_names) {
      if (Constant* record = module_.getGlobalVariable(shared_symbol(symbol)))
        shared.push_back(record);
    }
    const Constant* run = take(callables_symbol(Version::checked));
    const Constant* trace = take(callables_symbol(Version::traced));
    for (unsigned index = 0; index < run->getType()->getArrayNumElements(); ++index)
      callables.push_back(
          Records::record({run->getAggregateElement(index), trace->getAggregateElement(index)}));
    return records_.global(
        Records::record({records_.list(kernels), records_.list(variables), records_.list(shared),
                         take(constants_symbol), records_.list(callables),
                         records_.number(32, options.checks ? 1 : 0),
                         records_.number(32, options.streams_per_thread ? 1 : 0)}));
  }

 private:
  Constant* take(const std::string& symbol) {
    GlobalVariable* variable = module_.getGlobalVariable(symbol);
    Constant* value = variable->getInitializer();
    variable->eraseFromParent();
    return value;
  }

  void define_stub_pointer(const KernelFacts& kernel) {
    const std::string symbol = stub_pointer_symbol(kernel.symbol);
    Function* declaration = module_.getFunction(symbol);
    if (declaration == nullptr && !(kernel.exported && stand_ins_.contains(kernel.symbol))) return;
    // A kernel that only device code launches may have no stub.
    stand_ins_.try_emplace(kernel.symbol,
                           module_.getFunction(entry_symbol(kernel.symbol, Version::checked)));
    GlobalVariable* pointer = records_.global(stand_ins_.at(kernel.symbol));
    if (declaration != nullptr) {
      declaration->replaceAllUsesWith(pointer);
      declaration->eraseFromParent();
    }
    pointer->setName(symbol);
    if (kernel.exported) pointer->setLinkage(GlobalValue::WeakAnyLinkage);
  }

  Constant* describe(const KernelFacts& kernel) {
    const auto word = [&](std::uint64_t value) { return records_.number(32, value); };
    std::vector<Constant*> parameters, shared;
    for (const ParameterFacts& parameter : kernel.parameters)
      parameters.push_back(Records::record({records_.text(parameter.name), word(parameter.bytes),
                                            word(parameter.is_pointer ? 1 : 0)}));
    for (const std::string& symbol : kernel.shared_variables)
      shared.push_back(module_.getGlobalVariable(shared_symbol(symbol)));
    return Records::record(
        {records_.text(kernel.name), stand_ins_.at(kernel.symbol),
         module_.getFunction(entry_symbol(kernel.symbol, Version::checked)),
         module_.getFunction(entry_symbol(kernel.symbol, Version::traced)),
         records_.array(parameters), records_.array(shared), word(parameters.size()),
         word(shared.size()), word(kernel.static_shared_bytes), word(kernel.thread_bound),
         word(kernel.registers), word(kernel.local_bytes), word(kernel.flags), word(0)});
  }

  Constant* describe(const std::string& symbol, const VariableFacts& facts,
                     GlobalVariable& initial) {
    std::vector<Constant*> offsets;
    find_pointers(module_, initial.getInitializer(), 0, offsets);
    const auto stand_in = stand_ins_.find(symbol);
    GlobalVariable* record = records_.global(
        Records::record({records_.null(), records_.text(facts.name),
                         ConstantExpr::getPointerCast(&initial, records_.null()->getType()),
                         stand_in == stand_ins_.end() ? records_.null() : stand_in->second,
                         records_.array(offsets), records_.number(64, offsets.size()),
                         records_.number(64, bytes_of(module_, initial.getValueType())),
                         records_.number(64, static_cast<std::uint64_t>(facts.kind))}));
    if (GlobalVariable* declaration = module_.getGlobalVariable(variable_symbol(symbol))) {
      declaration->replaceAllUsesWith(record);
      declaration->eraseFromParent();
    }
    if (facts.exported)
      GlobalAlias::create(GlobalValue::WeakAnyLinkage, exported_symbol(symbol), record);
    return record;
  }

  Module& module_;
  Records records_;
  std::map<std::string, Constant*> stand_ins_;
};

}  // namespace

HostNames take_registrations(Module& host) {
  HostNames names;
  for (const char* function : {"__cudaRegisterFunction", "__cudaRegisterVar"}) {
    for (const CallBase* site : calls_of(host, function)) {
      StringRef device_name;
      getConstantStringInfo(site->getArgOperand(2), device_name);
      names[device_name.str()] = site->getArgOperand(1)->stripPointerCasts()->getName().str();
    }
  }
  for (const char* name : {"__cuda_module_ctor", "__cuda_module_dtor", "__cuda_register_globals"}) {
    Function* function = host.getFunction(name);
    if (function == nullptr) continue;
    function->dropAllReferences();
    ReturnInst::Create(host.getContext(), BasicBlock::Create(host.getContext(), "", function));
  }
  if (GlobalVariable* annotations = host.getGlobalVariable("llvm.global.annotations"))
    annotations->eraseFromParent();

  std::vector<Constant*> stand_ins;
  for (const auto& [device_name, host_name] : names) {
    stand_ins.push_back(host.getNamedValue(host_name));
    // clang leaves its value undefined.
    if (auto* variable = dyn_cast<GlobalVariable>(stand_ins.back());
        variable != nullptr && variable->hasInitializer() &&
        isa<UndefValue>(variable->getInitializer()))
      variable->setInitializer(Constant::getNullValue(variable->getValueType()));
  }
  auto* type = ArrayType::get(PointerType::get(host.getContext(), 0), stand_ins.size());
  // Not a constant: LLVM would use it in place of a program's own table of the same kernels.
  host.insertGlobalVariable(new GlobalVariable(type, false, GlobalValue::ExternalLinkage,
                                               ConstantArray::get(type, stand_ins),
                                               host_names_symbol));
  return names;
}

void redirect_managed_variables(Module& host, const DeviceProgram& program,
                                const HostNames& names) {
  for (const auto& [symbol, facts] : program.variables) {
    if (facts.kind != sim::VariableKind::managed || !names.contains(symbol)) continue;
    relocate(*host.getNamedGlobal(names.at(symbol)),
             [record = variable_symbol(symbol)](Builder& builder) {
               return address_of_variable(builder, record);
             });
  }
}

void register_program(Module& module, const DeviceProgram& program, const HostNames& names,
                      const Options& options) {
  Constant* description = Registration(module, names).describe(program, options);
  for (GlobalValue& value : module.global_values()) {
    if (value.getName().starts_with("wb.") && !value.isDeclaration())
      value.setLinkage(GlobalValue::InternalLinkage);
  }
  Builder builder(module.getContext());
  Function* constructor = Function::Create(FunctionType::get(builder.getVoidTy(), false),
                                           GlobalValue::InternalLinkage, "wb.register", module);
  builder.SetInsertPoint(BasicBlock::Create(module.getContext(), "", constructor));
  call(builder, "wb_sim_register", {description});
  builder.CreateRetVoid();
  // After the runtime has started, and before the program's own objects exist.
  appendToGlobalCtors(module, constructor, 102);
}

}  // namespace wb::simcc
