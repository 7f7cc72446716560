#include "harness.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string bytes = wb::fuzz::text_of(data, size);
  if (bytes.starts_with('P') || bytes.starts_with('S')) wb::fuzz::try_image(".pnm", bytes);
  return 0;
}
