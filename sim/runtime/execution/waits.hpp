// Which blocks of a rehearsal have waited for which, through atomic or volatile words.
#pragma once

#include <cstdint>
#include <unordered_map>

namespace wb::sim {

class Waits {
 public:
  static constexpr std::uint64_t most_blocks = 16;  // among which a chain is looked for

  void wrote(std::uint64_t block, std::uintptr_t address);
  void read(std::uint64_t block, std::uintptr_t address);
  // The same, where chains are looked for.
  void polled(std::uint64_t block, std::uintptr_t address);
  // For a block that gives way though it could go on: what changes meanwhile, it has not waited
  // for.
  void forget_polls(std::uint64_t block) { writes_seen_.erase(block); }

  // Whether a block has read what another wrote, if only once.
  bool blocks_talk() const { return blocks_talk_; }
  // The most waits in a row, each for a word that was written only after the one before.
  unsigned longest_chain() const { return longest_chain_; }

 private:
  struct Word {
    std::uint64_t writer = 0;
    std::uint64_t writes = 0;
    unsigned chain = 0;
  };

  std::unordered_map<std::uintptr_t, Word> words_;
  std::unordered_map<std::uint64_t, unsigned> chains_;  // by block
  std::unordered_map<std::uint64_t, std::unordered_map<std::uintptr_t, std::uint64_t>> writes_seen_;
  bool blocks_talk_ = false;
  unsigned longest_chain_ = 0;
};

}  // namespace wb::sim
