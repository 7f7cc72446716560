// What a rehearsal has changed, so that the launch itself finds memory as it was.
#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "execution/waits.hpp"
#include "memory/arena.hpp"

namespace wb::sim {

class Rehearsal {
 public:
  Rehearsal() = default;
  Rehearsal(const Rehearsal&) = delete;
  ~Rehearsal();

  // Before a write. False if it is in no buffer.
  bool save(std::uintptr_t address, std::size_t bytes) {
    return (address >= saved_begin_ && address + bytes <= saved_end_) ||
           save_chunks(address, bytes);
  }
  void* allocate(std::size_t bytes);
  Waits& waits() { return waits_; }

 private:
  bool save_chunks(std::uintptr_t address, std::size_t bytes);

  std::unordered_map<std::uintptr_t, std::vector<unsigned char>> chunks_;
  std::uintptr_t saved_begin_ = 0;  // the chunk that was written last
  std::uintptr_t saved_end_ = 0;
  std::vector<Buffer*> allocated_;
  Waits waits_;
};

}  // namespace wb::sim
