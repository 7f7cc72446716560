#include "variables.hpp"

#include <sstream>

#include "declarations.hpp"

namespace wb::simcc {

Range VariableRewriter::declaration_around(std::size_t qualifier) const {
  return {statement_start(source_, qualifier),
          find_outside_brackets(source_, {qualifier, source_.size()}, {";"})};
}

bool VariableRewriter::has(Range declaration, std::string_view word) const {
  return find_outside_brackets(source_, declaration, {word}) != declaration.end;
}

// A __shared__ variable is static: lambdas use it without capturing it, and jumps may pass it.
bool VariableRewriter::local_reference_would_break(Range rest_of_scope) const {
  if (find_outside_brackets(source_, rest_of_scope, {"case", "default"}) != rest_of_scope.end) {
    return true;
  }
  for (std::size_t at = rest_of_scope.begin; at < rest_of_scope.end; ++at) {
    const bool subscript = (source_.is_word(at - 1) && source_[at - 1] != "return") ||
                           is_one_of(source_[at - 1], {"]", ")"});
    if (source_[at] == "[" && !subscript && source_.spelling({at, at + 3}) != "[&]") return true;
    const bool label = source_[at + 1] == ":" && is_one_of(source_[at - 1], {";", "}"});
    if (label || is_one_of(source_[at], {"struct", "class"})) return true;
  }
  return false;
}

// `tile[0][i]` is a usual way to walk a whole tile, so it is checked against the whole tile.
void VariableRewriter::allow_flat_indexing(std::size_t name, std::size_t scope_end) {
  for (std::size_t at = name + 1; at < scope_end; ++at) {
    if (source_[at] != source_[name] || is_one_of(source_[at - 1], {".", "->", "::"}) ||
        source_[at + 1] != "[" || source_[at + 2] != "0" || source_[at + 3] != "]" ||
        source_[at + 4] != "[") {
      continue;
    }
    source_.insert_before(at, "::wb::sim::flat(");
    source_.insert_after(at + 3, ")");
  }
}

void VariableRewriter::rewrite_shared(std::size_t qualifier, std::size_t scope, bool in_function,
                                      const std::string& space) {
  const Range declaration = declaration_around(qualifier);
  const bool dynamic = has(declaration, "extern");
  const bool lasting =
      !in_function || local_reference_would_break({declaration.end, source_.partner(scope)});
  const std::string holder = "wb_shared_" + std::to_string(qualifier);
  for (std::size_t at = declaration.begin; at < declaration.end; at = source_.skip(at)) {
    if (is_one_of(source_[at], {"static", "extern", "__shared__"})) source_.erase(at);
    if (dynamic && is_attribute(source_[at])) source_.erase({at, source_.skip(at + 1)});
  }

  // The declaration itself becomes a typedef or a struct's member, which spells the type for us.
  source_.insert_before(declaration.begin, dynamic ? "typedef " : "struct " + holder + " { ");
  std::ostringstream references;
  if (!dynamic) references << " };";
  int ordinal = 0;
  for (const std::size_t token : variable_names(source_, declaration)) {
    const std::string name(source_[token]);
    allow_flat_indexing(token, in_function ? source_.partner(scope) : source_.size());
    if (dynamic) {
      source_.insert_before(token, holder + "_");
      const std::string owner = in_function ? std::to_string(scope) : space;
      if (!dynamic_names_.insert(owner + "::" += name).second) continue;
    }
    references << (lasting ? " static thread_local" : "") << " auto& " << name
               << " __attribute__((unused)) = ::wb::sim::";
    if (dynamic) {
      references << "dynamic_shared<" << holder << "_" << name << ">(\"" << name << "\");";
    } else {
      references << "static_shared<decltype(" << holder << "::" << name << "), " << holder << ", "
                 << ordinal++ << ", wb_kernel>(\"" << name << "\", " << lasting << ");";
    }
  }
  source_.insert_after(declaration.end, references.str());
}

void VariableRewriter::rewrite_symbol(std::size_t qualifier) {
  const Range declaration = declaration_around(qualifier);
  if (!rewritten_.insert(declaration.begin).second || has(declaration, "__shared__")) return;
  // What the compiler may need as a constant stays where it is.
  const bool constant_scalar =
      has(declaration, "const") && has(declaration, "=") && !has(declaration, "[");
  if (constant_scalar || has(declaration, "constexpr") || has(declaration, "template")) return;

  const char* kind = has(declaration, "__managed__")    ? "managed"
                     : has(declaration, "__constant__") ? "constant"
                                                        : "device";
  const bool only_declared = has(declaration, "extern") && !has(declaration, "=");
  const bool internal =
      has(declaration, "static") || (has(declaration, "const") && !has(declaration, "extern"));
  const char* linkage = only_declared                ? " extern"
                        : internal                   ? " static"
                        : has(declaration, "inline") ? " __attribute__((weak))"
                                                     : "";
  std::ostringstream references;
  for (const std::size_t token : variable_names(source_, declaration)) {
    const std::string_view name = source_[token];
    source_.insert_before(token, "wb_initial_");
    references << linkage << " decltype(wb_initial_" << name << ")& " << name
               << " __attribute__((unused))";
    if (!only_declared) {
      // The section tells the checks that a kernel may read the reference itself.
      references << R"( __attribute__((section("wb_sim_symbols"))))";
      references << " = ::wb::sim::symbol(wb_initial_" << name << ", \"" << name
                 << "\", ::wb::sim::SymbolKind::" << kind << ")";
    }
    references << ";";
  }
  source_.insert_after(declaration.end, references.str());
}

bool VariableRewriter::is_passed_as_pointer(std::size_t name, std::size_t scope_end) const {
  for (std::size_t at = name + 1; at < scope_end; ++at) {
    const bool first_argument =
        source_[at - 1] == "(" && source_.is_word(at - 2) && source_[at - 2] != "sizeof";
    if (source_[at] == source_[name] && (first_argument || source_[at - 1] == ",") &&
        is_one_of(source_[at + 1], {",", ")", "+"}))
      return true;
  }
  return false;
}

void VariableRewriter::guard_declaration(Range declaration, std::size_t scope_end) {
  const std::vector<std::size_t> names = variable_names(source_, declaration);
  if (names.empty()) return;
  for (std::size_t at = declaration.begin; at < names[0]; at = source_.skip(at)) {
    const bool in_type =
        source_.is_word(at) || (at > declaration.begin && is_one_of(source_[at], {"::", "*", "<"}));
    if (!in_type || is_one_of(source_[at], {"return", "else", "do", "delete", "typedef", "using",
                                            "static", "extern", "constexpr", "__shared__"}))
      return;
  }
  for (const std::size_t token : names) {
    const bool one_dimension = source_[token + 1] == "[" && source_[source_.skip(token + 1)] != "[";
    if (!one_dimension || !is_passed_as_pointer(token, scope_end) ||
        (token != names.back() && has(declaration, "=")) ||
        local_reference_would_break({declaration.end, scope_end})) {
      continue;
    }
    const std::string_view name = source_[token];
    std::ostringstream guard;
    guard << " ::wb::sim::Guarded<decltype(wb_initial_" << name << ")> wb_guard_" << name
          << "(wb_initial_" << name << ", \"" << name << "\"); auto& " << name << " = wb_guard_"
          << name << ".array();";
    source_.insert_before(token, "wb_initial_");
    source_.insert_after(declaration.end, guard.str());
  }
}

void VariableRewriter::guard_local_arrays(Range body) {
  for (std::size_t begin = body.begin; begin < body.end;) {
    const std::size_t stop = find_outside_brackets(source_, {begin, body.end}, {";", "{", "="});
    if (source_[stop] == "{" && source_[stop - 1] != "]") {
      const bool is_type =
          find_outside_brackets(source_, {begin, stop}, {"struct", "class", "union"}) != stop;
      if (!is_type) guard_local_arrays({stop + 1, source_.partner(stop)});
      begin = source_.skip(stop);
    } else {
      const std::size_t end = find_outside_brackets(source_, {stop, body.end}, {";"});
      if (end != body.end) guard_declaration({begin, end}, body.end);
      begin = end + 1;
    }
  }
}

}  // namespace wb::simcc
