#include "execution/waits.hpp"

#include <algorithm>
#include <utility>

namespace wb::sim {

void Waits::wrote(std::uint64_t block, std::uintptr_t address) {
  Word& word = words_[address];
  word = {block, word.writes + 1, chains_[block]};
}

void Waits::read(std::uint64_t block, std::uintptr_t address) {
  const auto word = words_.find(address);
  blocks_talk_ |= word != words_.end() && word->second.writer != block;
}

// A block has waited if it reads a word again, and another block has changed it meanwhile.
void Waits::polled(std::uint64_t block, std::uintptr_t address) {
  const Word& word = words_[address];
  std::uint64_t& seen = writes_seen_[block].try_emplace(address, word.writes).first->second;
  if (std::exchange(seen, word.writes) == word.writes || word.writer == block) return;
  chains_[block] = std::max(chains_[block], word.chain + 1);
  longest_chain_ = std::max(longest_chain_, chains_[block]);
}

}  // namespace wb::sim
