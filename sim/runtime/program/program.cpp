#include "program/program.hpp"

#include <cstring>

#include "api/device.hpp"
#include "reports/report.hpp"

namespace wb::sim {

Program::Program() {
  place(dynamic_);
}

void Program::place(SharedVariable& variable) {
  constexpr std::size_t stagger = 1 << 10;  // spreads the variables over the cache
  variable.offset = shared_span() + shared_gap + shared_.size() % 4 * stagger;
  shared_owners_.resize((variable.offset + variable.bytes) / shared_gap + 2, shared_.size());
  shared_.push_back(&variable);
}

void Program::add(const Module& module) {
  // Writes that no hook sees would make the other objects' checks lie.
  if (module.checked == 0) settings().checks = false;
  streams_per_thread_ = streams_per_thread_.value_or(true) && module.streams_per_thread != 0;
  for (Kernel& kernel : module.kernels) kernels_.try_emplace(kernel.stub, &kernel);
  for (SharedVariable* variable : module.shared_variables) {
    if (variable->bytes == 0) {
      variable->offset = dynamic_.offset;
    } else {
      place(*variable);
    }
  }
  for (const Constant& constant : module.constants)
    constants_[address_of(constant.begin)] = constant.bytes;
  for (const Callable& callable : module.callables)
    callables_[callable.run] = callables_[callable.trace] = &callable;

  for (Variable* variable : module.variables) {
    constexpr MemoryKind kinds[] = {MemoryKind::device, MemoryKind::constant, MemoryKind::managed};
    Buffer* buffer =
        create_buffer(variable->bytes, kinds[static_cast<int>(variable->kind)], 0, variable->name);
    if (buffer == nullptr) {
      publish({{},
               "variable too large",
               text('`', variable->name, "` needs ", variable->bytes, " bytes"),
               {},
               "The simulator has a sixth of this machine's memory, or half without checks."});
      std::exit(1);
    }
    variable->address = bytes_at(buffer->begin);
    variables_.push_back(variable);
    if (variable->host_name != nullptr) by_host_name_[address_of(variable->host_name)] = variable;
  }
  for (const Variable* variable : module.variables) initialise(*variable);
}

void Program::initialise(const Variable& variable) const {
  std::memcpy(variable.address, variable.initial, variable.bytes);
  // A pointer to another variable points at that one's initial value so far.
  for (const std::uint64_t offset :
       List<const std::uint64_t>{variable.pointer_offsets, variable.pointer_count}) {
    unsigned char* const stored = bytes_at(address_of(variable.address) + offset);
    std::uintptr_t pointer = 0;
    std::memcpy(&pointer, stored, sizeof pointer);
    for (const Variable* target : variables_) {
      if (pointer - address_of(target->initial) >= target->bytes) continue;
      pointer += address_of(target->address) - address_of(target->initial);
      break;
    }
    std::memcpy(stored, &pointer, sizeof pointer);
  }
}

void Program::initialise_variables() const {
  for (const Variable* variable : variables_) initialise(*variable);
}

Kernel* Program::kernel_behind(const void* stub) const {
  const auto kernel = kernels_.find(stub);
  return kernel == kernels_.end() ? nullptr : kernel->second;
}

Variable* Program::variable_named(std::uintptr_t host_address) const {
  auto after = by_host_name_.upper_bound(host_address);
  if (after == by_host_name_.begin()) return nullptr;
  --after;
  return host_address - after->first < after->second->bytes ? after->second : nullptr;
}

bool Program::is_constant(std::uintptr_t address) const {
  auto after = constants_.upper_bound(address);
  return after != constants_.begin() && (--after, address - after->first < after->second);
}

const Callable* Program::callable(const void* function) const {
  const auto found = callables_.find(function);
  return found == callables_.end() ? nullptr : found->second;
}

Program& program() {
  return immortal<Program>();
}

extern "C" void wb_sim_register(const Module* module) {
  const std::lock_guard lock(device().mutex);
  program().add(*module);
}

}  // namespace wb::sim
