#pragma once

#include <mapreduce/job.hpp>

struct Word {
  char letters[32] = {};  // a longer word counts as its first 31 bytes

  WB_HOST_DEVICE bool operator<(const Word& other) const {
    int i = 0;
    while (letters[i] != '\0' && letters[i] == other.letters[i]) ++i;
    return letters[i] < other.letters[i];
  }
};

struct CountWords {
  using Key = Word;
  using Value = std::uint64_t;

  template <class Emit>
  WB_HOST_DEVICE void map(mr::Row<char> line, Emit& emit) const {
    for (unsigned i = 0; i < line.width; ++i) {
      Word word;
      for (unsigned length = 0; i < line.width && line[i] != ' '; ++i) {
        if (length + 1 < sizeof word.letters) word.letters[length++] = line[i];
      }
      if (word.letters[0] != '\0') emit(word, Value{1});
    }
  }

  WB_HOST_DEVICE Value reduce(Value some, Value more) const { return some + more; }
};
