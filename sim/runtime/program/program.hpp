// The kernels and variables of all the program's CUDA files.
#pragma once

#include <map>
#include <optional>
#include <unordered_map>
#include <vector>

#include "program/compiled.hpp"

namespace wb::sim {

class Program {
 public:
  // Shared variables lie this far apart, and so does the first from the start.
  static constexpr std::size_t shared_gap = 32 << 10;

  Program();
  void add(const Module& module);

  // Only if every file asks for it: the legacy stream orders more, and so causes no false report.
  bool has_streams_per_thread() const { return streams_per_thread_.value_or(false); }

  Kernel* kernel_behind(const void* stub) const;
  // The variable of which host code has taken this address.
  Variable* variable_named(std::uintptr_t host_address) const;
  // Also as cudaDeviceReset does.
  void initialise_variables() const;
  void initialise(const Variable& variable) const;
  const std::vector<Variable*>& variables() const { return variables_; }

  bool is_constant(std::uintptr_t address) const;
  // Null unless `function` is either version of a device function.
  const Callable* callable(const void* function) const;

  std::size_t shared_span() const { return shared_owners_.size() * shared_gap; }
  // The number of the variable in or near which an offset lies. Number 0 is the dynamic one.
  unsigned shared_number_at(std::size_t offset) const {
    return shared_owners_[offset / shared_gap];
  }
  const SharedVariable& shared_variable(unsigned number) const { return *shared_[number]; }
  std::size_t shared_count() const { return shared_.size(); }

 private:
  void place(SharedVariable& variable);

  std::unordered_map<const void*, Kernel*> kernels_;
  std::vector<Variable*> variables_;
  std::map<std::uintptr_t, Variable*> by_host_name_;
  std::map<std::uintptr_t, std::size_t> constants_;
  std::unordered_map<const void*, const Callable*> callables_;
  SharedVariable dynamic_{"", 256 << 10, 0};
  std::vector<const SharedVariable*> shared_;
  std::vector<unsigned> shared_owners_;
  std::optional<bool> streams_per_thread_;
};

Program& program();

}  // namespace wb::sim
