#include "harness.hpp"

namespace {

// A table is either refused, or rectangular and unchanged by writing and reading it.
template <class T>
void try_table(const char* extension, std::string_view text) {
  const wb::fuzz::ScratchFile file(extension, text);
  wb::Table<T> table;
  try {
    table = wb::read_table<T>(file.path, {.finite_only = true});
  } catch (const wb::InputError&) {
    return;
  }
  wb::write_table(file.path, table);
  if (wb::read_table<T>(file.path) != table) std::abort();
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string text = wb::fuzz::text_of(data, size);
  try_table<float>(".raw", text);
  try_table<std::int32_t>(".csv", text);
  try_table<double>(".tsv", text);
  try_table<std::int64_t>(".txt", text);
  return 0;
}
