#include "harness.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string bytes = wb::fuzz::text_of(data, size);
  if (bytes.starts_with("BM")) wb::fuzz::try_image(".bmp", bytes);
  return 0;
}
