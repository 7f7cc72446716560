// Stacks for simulated threads, and switching between them.
#pragma once

#include <boost/context/detail/fcontext.hpp>
#include <cstdint>
#include <vector>

#include "memory/mapping.hpp"

namespace wb::sim {

// Boost's fiber class would unwind an abandoned thread, through code that may not be unwound.
using Context = boost::context::detail::fcontext_t;
using Transfer = boost::context::detail::transfer_t;

// Every switch passes along where the context that it leaves should be kept.
inline void keep_previous(Transfer from) {
  *static_cast<Context*>(from.data) = from.fctx;
}

inline void switch_context(Context& from, Context to) {
  keep_previous(boost::context::detail::jump_fcontext(to, &from));
}

class Stacks {
 public:
  // A GPU thread may have 512 KB of local memory; the rest is for the runtime's own calls.
  static constexpr std::size_t bytes = 640 << 10;

  // The top of an unused stack.
  std::uintptr_t take() {
    if (unused_.empty()) grow();
    const std::uintptr_t top = unused_.back();
    unused_.pop_back();
    return top;
  }
  void give_back(std::uintptr_t top) { unused_.push_back(top); }

  static Context start(std::uintptr_t top, void (*entry)(Transfer)) {
    return boost::context::detail::make_fcontext(bytes_at(top), bytes, entry);
  }

 private:
  void grow();

  std::vector<Mapping<char>> mappings_;
  std::vector<std::uintptr_t> unused_;
};

}  // namespace wb::sim
