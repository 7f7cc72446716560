// Whether the memory that a copy or a library is given can be used.
#include "api/device.hpp"
#include "reports/buffer_names.hpp"
#include "reports/report.hpp"

namespace wb::sim {
namespace {

bool can_use_operands(const LibraryCall& call) {
  for (const auto* operands : {&call.inputs, &call.outputs}) {
    const char* role = operands == &call.inputs ? "input" : "output";
    for (const Rows& rows : *operands) {
      if (rows.empty()) continue;
      const Buffer* buffer = rows.buffer();
      if (buffer != nullptr && !buffer->freed() && buffer->holds(rows.begin, rows.span())) continue;
      if (buffer != nullptr && buffer->freed()) return fits(rows, role, call.where);
      publish({calling_line(call.where), buffer == nullptr ? "invalid pointer" : "out of bounds",
               buffer == nullptr ? text("an ", role, " of ", call.name, " is not in device memory")
                                 : text("an ", role, " of ", call.name, " spans ",
                                        counted(rows.span(), "byte"), ", and overruns its buffer"),
               buffer == nullptr
                   ? std::vector<std::string>{}
                   : std::vector{text("it starts at byte ",
                                      static_cast<std::ptrdiff_t>(rows.begin - buffer->begin),
                                      " of ", describe(*buffer))},
               "Check the pointers, and the order of the sizes, leading dimensions and strides."});
      return false;
    }
  }
  return true;
}

}  // namespace

bool is_on_side(const Rows& rows, bool on_device, const char* role, const char* call, Where site) {
  const Buffer* buffer = rows.buffer();
  if (on_device ? buffer != nullptr : buffer == nullptr || buffer->host_may_use()) return true;
  publish(
      {calling_line(site), "wrong direction",
       text("the ", role, " of a ", call, " is in ", on_device ? "host" : "device", " memory"),
       buffer == nullptr ? std::vector<std::string>{}
                         : std::vector{text("it is ", describe(*buffer))},
       "The destination comes first, then the source; pass the pointer itself, not its address."});
  return false;
}

bool fits(const Rows& rows, const char* role, Where site) {
  const Buffer* buffer = rows.buffer();
  if (rows.begin == 0 || (buffer == nullptr && arena().contains(rows.begin))) {
    publish({calling_line(site),
             "invalid pointer",
             text("the ", role, " is ", rows.begin == 0 ? "null" : "in no buffer"),
             {},
             "Allocate the buffer first, and check that the allocation succeeded."});
    return false;
  }
  if (buffer == nullptr) {
    return check_not_a_symbol(rows.begin, site) &&
           std::ranges::all_of(listeners(), [&](Listener* listener) {
             return listener->may_copy(rows, role, site);
           });
  }
  if (!buffer->freed() && buffer->holds(rows.begin, rows.span())) return true;
  if (buffer->freed()) {
    publish({calling_line(site),
             "use after free",
             text("the ", role, " has been freed"),
             {text("it is ", describe(*buffer))},
             "Free a buffer only after its last use."});
  } else {
    publish({calling_line(site),
             "out of bounds",
             text("a copy of ", counted(rows.span(), "byte"), " is longer than its ", role),
             {text("it starts at byte ", static_cast<std::ptrdiff_t>(rows.begin - buffer->begin),
                   " of ", describe(*buffer))},
             "Sizes are in bytes: compare this one with the size that was allocated."});
  }
  return false;
}

cudaError_t enqueue_library_call(cudaStream_t stream, LibraryCall call, std::function<void()> work,
                                 OperandFinder find_more) {
  if (!can_use_operands(call)) return cudaErrorInvalidValue;
  // NVIDIA's libraries are built for the legacy stream, whatever the program is built for.
  if (stream == nullptr) stream = cudaStreamLegacy;
  return enqueue(stream, [call = std::move(call), work = std::move(work),
                          find_more = std::move(find_more)](const Turn& turn) {
    if (!can_use_operands(call)) return;  // a graph may be stale
    LibraryCall whole = call;
    if (find_more != nullptr) {
      find_more(whole);
      if (!can_use_operands(whole)) return;
    }
    announce(&Listener::calling_library, whole, turn);
    work();
  });
}

cudaError_t refuse(const std::string& what, Where site) {
  publish({calling_line(site),
           "not supported",
           "the simulator does not support " + what,
           {},
           "Run this program on a GPU."});
  return cudaErrorNotSupported;
}

}  // namespace wb::sim
