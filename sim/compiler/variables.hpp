// Moves variables into the simulator's memory, leaving a reference of the same name behind.
#pragma once

#include <set>
#include <string>

#include "source.hpp"

namespace wb::simcc {

class VariableRewriter {
 public:
  explicit VariableRewriter(Source& source) : source_(source) {}

  // `scope` is the brace that the declaration stands in, `space` the enclosing namespaces.
  void rewrite_shared(std::size_t qualifier, std::size_t scope, bool in_function,
                      const std::string& space);
  // __device__, __constant__ and __managed__ variables.
  void rewrite_symbol(std::size_t qualifier);
  // Arrays in a function's body that it passes to other functions.
  void guard_local_arrays(Range body);

 private:
  Range declaration_around(std::size_t qualifier) const;
  bool has(Range declaration, std::string_view word) const;
  bool local_reference_would_break(Range rest_of_scope) const;

  void allow_flat_indexing(std::size_t name, std::size_t scope_end);
  bool is_passed_as_pointer(std::size_t name, std::size_t scope_end) const;
  void guard_declaration(Range declaration, std::size_t scope_end);

  Source& source_;
  std::set<std::size_t> rewritten_;
  std::set<std::string> dynamic_names_;
};

}  // namespace wb::simcc
