// One worker's shared memory. Each variable has a slot of its own, mostly empty space.
#pragma once

#include <cstdint>
#include <vector>

#include "memory/mapping.hpp"

namespace wb::sim {

struct SharedVariable {
  std::uintptr_t begin = 0;
  std::size_t bytes = 0;
  const char* name = "";
  std::size_t element_bytes = 1;
  std::uint64_t prepared_for = 0;  // the block that last filled it
};

class SharedMemory {
 public:
  static constexpr int slot_bits = 19;

  SharedMemory();

  void start_block(std::size_t dynamic_bytes);
  void* declare(unsigned number, const char* name, std::size_t element_bytes, bool lasting);

  std::uintptr_t base() const { return base_; }
  bool contains(std::uintptr_t address) const { return address - base_ < span_; }
  std::size_t number_at(std::uintptr_t address) const { return (address - base_) >> slot_bits; }
  const SharedVariable& variable(std::size_t number) const { return variables_[number]; }
  std::size_t variable_count() const { return variables_.size(); }

 private:
  void prepare(SharedVariable& variable) const;

  std::uintptr_t base_ = 0;
  std::size_t span_ = 0;
  std::vector<SharedVariable> variables_;
  std::vector<unsigned> lasting_;
  Mapping<char> slots_;
  std::uint64_t blocks_ = 0;
};

}  // namespace wb::sim
