#include "reports/buffer_names.hpp"

#include "reports/report.hpp"

namespace wb::sim {

std::string describe(const Buffer& buffer) {
  constexpr const char* kinds[] = {"device", "constant", "managed", "pinned", "registered host"};
  const std::string size =
      text(counted(buffer.bytes, "byte"), " of ", kinds[static_cast<int>(buffer.kind)], " memory");
  if (buffer.symbol != nullptr) return text('`', buffer.symbol, "` (", size, ')');
  std::string description = text("the ", size, " allocated at ", source_line(buffer.allocated_at));
  if (buffer.freed()) description += text(" and freed at ", source_line(buffer.freed_at));
  return description;
}

}  // namespace wb::sim
