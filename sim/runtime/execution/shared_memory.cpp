#include "execution/shared_memory.hpp"

#include <algorithm>
#include <cstring>

#include "settings.hpp"
#include "wb_sim/entry_points.h"

namespace wb::sim {
namespace {

struct Registry {
  std::vector<std::size_t> sizes{0};
};

}  // namespace

unsigned register_shared_variable(std::size_t bytes, Kernel& owner) {
  std::vector<std::size_t>& sizes = immortal<Registry>().sizes;
  owner.static_shared_bytes += bytes;
  sizes.push_back(bytes);
  return sizes.size() - 1;
}

SharedMemory::SharedMemory() {
  constexpr std::size_t space_before = 128 << 10;
  constexpr std::size_t stagger = 1 << 10;  // spreads the variables over the cache
  const std::vector<std::size_t>& sizes = immortal<Registry>().sizes;
  span_ = sizes.size() << slot_bits;
  slots_ = Mapping<char>(span_);
  madvise(slots_.data(), span_, MADV_NOHUGEPAGE);
  base_ = slots_.address();
  for (const std::size_t bytes : sizes) {
    const std::size_t number = variables_.size();
    variables_.push_back(
        {base_ + (number << slot_bits) + space_before + number % 4 * stagger, bytes});
  }
}

void SharedMemory::prepare(SharedVariable& variable) const {
  variable.prepared_for = blocks_;
  std::memset(bytes_at(variable.begin), unwritten_byte, variable.bytes);
}

void SharedMemory::start_block(std::size_t dynamic_bytes) {
  ++blocks_;
  variables_[0].bytes = dynamic_bytes;
  prepare(variables_[0]);
  for (const unsigned number : lasting_) prepare(variables_[number]);
}

void* SharedMemory::declare(unsigned number, const char* name, std::size_t element_bytes,
                            bool lasting) {
  SharedVariable& variable = variables_[number];
  variable.name = name;
  variable.element_bytes = element_bytes;
  if (variable.prepared_for != blocks_) prepare(variable);
  if (lasting && std::count(lasting_.begin(), lasting_.end(), number) == 0)
    lasting_.push_back(number);
  return bytes_at(variable.begin);
}

}  // namespace wb::sim
