// cudaMemcpy and cudaMemset in all their forms.
#include "api/copies.hpp"

#include <algorithm>
#include <cstring>

#include "api/devices.hpp"
#include "api/streams.hpp"
#include "cuda_runtime.h"
#include "reports/buffer_names.hpp"
#include "reports/report.hpp"
#include "textures/arrays.hpp"

namespace wb::sim {
namespace {

Volume volume_in(const cudaPitchedPtr& memory, cudaPos at, std::size_t width, std::size_t height) {
  const std::size_t offset = (at.z * memory.ysize + at.y) * memory.pitch + at.x;
  return {{bytes_at(address_of(memory.ptr) + offset), memory.pitch, width, height},
          memory.ysize * memory.pitch};
}

bool slices_fit(const CopyTask& task) {
  for (std::size_t z = 0; z < task.asked.extent.depth; ++z) {
    if (!fits(task.to.slice(z), "destination", task.site) ||
        !fits(task.from.slice(z), "source", task.site))
      return false;
  }
  return true;
}

// CUDA finds out for itself where an end that is said to be the host's lies, and makes the copy.
void remark_if_on_device(const Rows& rows, const char* role, const char* call, Where site) {
  const Buffer* buffer = rows.buffer();
  if (buffer == nullptr || buffer->host_may_use()) return;
  publish({calling_line(site),
           "wrong direction",
           text("the ", role, " of a ", call, " is in device memory"),
           {text("it is ", describe(*buffer))},
           "The copy is made, but CUDA does not promise that. Name the direction that it has, or "
           "cudaMemcpyDefault.",
           Severity::warning});
}

bool is_empty(const CopyTask& task) {
  return task.to.first.empty() || task.asked.extent.depth == 0;
}

// A copy that names no stream also takes its place in the default stream of each end's device.
std::vector<Stream*> streams_of_other_devices(const CopyTask& task) {
  std::vector<Stream*> streams;
  for (const Buffer* buffer : {task.to.first.buffer(), task.from.first.buffer()}) {
    if (task.blocking && buffer != nullptr && !buffer->host_may_use() &&
        buffer->device != current_device())
      streams.push_back(&default_stream(buffer->device));
  }
  return streams;
}

cudaError_t copy_volume(const cudaMemcpy3DParms* asked, Queue queue, Where site) {
  CopyTask task{};
  if (const cudaError_t error = prepare_copy(task, asked, site)) return error;
  if (is_empty(task)) return cudaSuccess;
  task.blocking = queue.waits;

  Stream& own = *find_stream(nullptr);
  const std::vector<Stream*> others = streams_of_other_devices(task);
  for (Stream* other : others) {
    catch_up(*other);
    order_after(own, other->clock);
  }
  if (const cudaError_t error = enqueue(queue.stream, task)) return error;
  for (Stream* other : others) order_after(*other, own.clock);

  // CUDA returns at once from a copy within the device, and finishes one into pageable memory.
  const auto on_host = [](const Volume& end) {
    return end.first.buffer() == nullptr || end.first.buffer()->host_may_use();
  };
  const bool finishes = task.to.first.buffer() == nullptr || asked->kind == cudaMemcpyHostToHost;
  const bool waits = queue.waits ? on_host(task.to) || on_host(task.from)
                                 : finishes && !is_capturing(queue.stream);
  return waits ? wait_for_stream(queue.stream) : cudaSuccess;
}

cudaError_t copy_between_devices(void* to, int to_device, const void* from, int from_device,
                                 std::size_t bytes, Queue queue, Where site) {
  if (!is_device(to_device) || !is_device(from_device)) return cudaErrorInvalidDevice;
  return copy({to, bytes}, {from, bytes}, cudaMemcpyDeviceToDevice, queue, site);
}

cudaError_t fill(const Rows& rows, int value, Queue queue, Where site) {
  if (rows.empty()) return cudaSuccess;
  const FillTask task{{bytes_at(rows.begin), rows.pitch, static_cast<unsigned char>(value), 1,
                       rows.width, rows.height},
                      queue.waits,
                      site};
  if (const cudaError_t error = task.check()) return error;
  const cudaError_t status = enqueue(queue.stream, task);
  return status == cudaSuccess && queue.waits ? wait_for_stream(queue.stream) : status;
}

cudaError_t fill_volume(const cudaPitchedPtr& memory, int value, cudaExtent extent, Queue queue,
                        Where site) {
  const Volume volume = volume_in(memory, {}, extent.width, extent.height);
  cudaError_t status = cudaSuccess;
  for (std::size_t z = 0; status == cudaSuccess && z < extent.depth; ++z)
    status = fill(volume.slice(z), value, queue, site);
  return status;
}

}  // namespace

cudaMemcpy3DParms flat_copy(const Rows& to, const Rows& from, cudaMemcpyKind kind) {
  const auto pitched = [](const Rows& rows) {
    return make_cudaPitchedPtr(bytes_at(rows.begin), rows.pitch, rows.width, rows.height);
  };
  return {nullptr, {}, pitched(from), nullptr, {}, pitched(to), {to.width, to.height, 1}, kind};
}

cudaError_t prepare_copy(CopyTask& task, const cudaMemcpy3DParms* asked, Where site) {
  constexpr const char* names[] = {"cudaMemcpyHostToHost copy", "cudaMemcpyHostToDevice copy",
                                   "cudaMemcpyDeviceToHost copy", "cudaMemcpyDeviceToDevice copy"};
  if (asked == nullptr) return cudaErrorInvalidValue;
  const cudaMemcpyKind kind = asked->kind;
  if (static_cast<unsigned>(kind) > cudaMemcpyDefault) return cudaErrorInvalidMemcpyDirection;

  // With an array at either end, the width counts its texels.
  cudaExtent extent = asked->extent;
  for (const cudaArray* array : {asked->dstArray, asked->srcArray}) {
    if (array == nullptr) continue;
    if (!exists(array)) return cudaErrorInvalidResourceHandle;
    extent.width = asked->extent.width * array->texel_bytes();
  }
  const auto locate = [&](const cudaArray* array, const cudaPitchedPtr& memory, cudaPos at) {
    if (array == nullptr) return std::optional(volume_in(memory, at, extent.width, extent.height));
    return part_of(*array, {at.x * array->texel_bytes(), at.y, at.z}, extent, site);
  };
  const std::optional<Volume> to = locate(asked->dstArray, asked->dstPtr, asked->dstPos);
  const std::optional<Volume> from = locate(asked->srcArray, asked->srcPtr, asked->srcPos);
  if (!to || !from) return cudaErrorInvalidValue;
  task = {*asked, *to, *from, false, site};
  if (is_empty(task)) return cudaSuccess;

  if (extent.width > to->first.pitch || extent.width > from->first.pitch)
    return cudaErrorInvalidPitchValue;
  if (!slices_fit(task)) return cudaErrorInvalidValue;
  if (kind == cudaMemcpyDefault) return cudaSuccess;
  const bool to_device = kind == cudaMemcpyHostToDevice || kind == cudaMemcpyDeviceToDevice;
  const bool from_device = kind == cudaMemcpyDeviceToHost || kind == cudaMemcpyDeviceToDevice;
  if ((to_device && !is_on_side(to->first, true, "destination", names[kind], site)) ||
      (from_device && !is_on_side(from->first, true, "source", names[kind], site)))
    return cudaErrorInvalidValue;
  if (!to_device) remark_if_on_device(to->first, "destination", names[kind], site);
  if (!from_device) remark_if_on_device(from->first, "source", names[kind], site);
  return cudaSuccess;
}

cudaError_t copy(const Rows& to, const Rows& from, cudaMemcpyKind kind, Queue queue, Where site) {
  const cudaMemcpy3DParms asked = flat_copy(to, from, kind);
  return copy_volume(&asked, queue, site);
}

void CopyTask::operator()(const Turn& turn) const {
  if (is_empty(*this) || !slices_fit(*this)) return;  // a graph may be stale
  for (std::size_t z = 0; z < asked.extent.depth; ++z) {
    const Transfer transfer{to.slice(z), from.slice(z), blocking, turn, site};
    announce(&Listener::transferring, transfer);
    for (std::size_t row = 0; row < transfer.to.height; ++row)
      std::memmove(bytes_at(transfer.to.row(row)), bytes_at(transfer.from->row(row)),
                   transfer.to.width);
    announce(&Listener::transferred, transfer);
  }
}

Rows FillTask::rows() const {
  const std::size_t bytes = asked.width * asked.elementSize;
  return {asked.dst, asked.height == 1 ? std::max(asked.pitch, bytes) : asked.pitch, bytes,
          asked.height};
}

cudaError_t FillTask::check() const {
  const Rows filled = rows();
  const bool valid = (asked.elementSize == 1 || asked.elementSize == 2 || asked.elementSize == 4) &&
                     !filled.empty() && filled.width <= filled.pitch &&
                     fits(filled, "destination", site) &&
                     is_on_side(filled, true, "destination", "cudaMemset", site);
  return valid ? cudaSuccess : cudaErrorInvalidValue;
}

void FillTask::operator()(const Turn& turn) const {
  const Transfer transfer{rows(), std::nullopt, blocking, turn, site};
  if (!fits(transfer.to, "destination", site)) return;
  announce(&Listener::transferring, transfer);
  for (std::size_t row = 0; row < asked.height; ++row) {
    unsigned char* const first = bytes_at(transfer.to.row(row));
    if (asked.elementSize == 1) {
      std::memset(first, static_cast<int>(asked.value), asked.width);
      continue;
    }
    for (std::size_t column = 0; column < asked.width; ++column)
      std::memcpy(first + column * asked.elementSize, &asked.value, asked.elementSize);
  }
  announce(&Listener::transferred, transfer);
}

}  // namespace wb::sim

using namespace wb::sim;

cudaError_t cudaMemcpy(void* to, const void* from, size_t bytes, cudaMemcpyKind kind) {
  return api_call([&](auto site) { return copy({to, bytes}, {from, bytes}, kind, {}, site); });
}

cudaError_t cudaMemcpyAsync(void* to, const void* from, size_t bytes, cudaMemcpyKind kind,
                            cudaStream_t stream) {
  return api_call([&](auto site) {
    return copy({to, bytes}, {from, bytes}, kind, in_stream(stream), site);
  });
}

cudaError_t cudaMemcpy2D(void* to, size_t to_pitch, const void* from, size_t from_pitch,
                         size_t width, size_t height, cudaMemcpyKind kind) {
  return api_call([&](auto site) {
    return copy({to, to_pitch, width, height}, {from, from_pitch, width, height}, kind, {}, site);
  });
}

cudaError_t cudaMemcpy2DAsync(void* to, size_t to_pitch, const void* from, size_t from_pitch,
                              size_t width, size_t height, cudaMemcpyKind kind,
                              cudaStream_t stream) {
  return api_call([&](auto site) {
    return copy({to, to_pitch, width, height}, {from, from_pitch, width, height}, kind,
                in_stream(stream), site);
  });
}

cudaError_t cudaMemcpy3D(const cudaMemcpy3DParms* asked) {
  return api_call([&](auto site) { return copy_volume(asked, {}, site); });
}

cudaError_t cudaMemcpy3DAsync(const cudaMemcpy3DParms* asked, cudaStream_t stream) {
  return api_call([&](auto site) { return copy_volume(asked, in_stream(stream), site); });
}

cudaError_t cudaMemcpyPeer(void* to, int to_device, const void* from, int from_device,
                           size_t bytes) {
  return api_call([&](auto site) {
    return copy_between_devices(to, to_device, from, from_device, bytes, {}, site);
  });
}

cudaError_t cudaMemcpyPeerAsync(void* to, int to_device, const void* from, int from_device,
                                size_t bytes, cudaStream_t stream) {
  return api_call([&](auto site) {
    return copy_between_devices(to, to_device, from, from_device, bytes, in_stream(stream), site);
  });
}

cudaError_t cudaMemset(void* pointer, int value, size_t bytes) {
  return api_call([&](auto site) { return fill({pointer, bytes}, value, {}, site); });
}

int wb_sim_fill_byte(double value) {
  if (value != 0) {
    publish({calling_line(caller()),
             "wrong fill",
             text("cudaMemset sets each byte, so it cannot give elements the value ", value),
             {},
             "Fill the buffer with a kernel, or copy the values in. Only 0 means the same."});
  }
  return static_cast<int>(value);
}

cudaError_t cudaMemsetAsync(void* pointer, int value, size_t bytes, cudaStream_t stream) {
  return api_call([&](auto site) {
    return fill({pointer, bytes}, value, in_stream(stream), site);
  });
}

cudaError_t cudaMemset2D(void* pointer, size_t pitch, int value, size_t width, size_t height) {
  return api_call([&](auto site) {
    return fill({pointer, pitch, width, height}, value, {}, site);
  });
}

cudaError_t cudaMemset2DAsync(void* pointer, size_t pitch, int value, size_t width, size_t height,
                              cudaStream_t stream) {
  return api_call([&](auto site) {
    return fill({pointer, pitch, width, height}, value, in_stream(stream), site);
  });
}

cudaError_t cudaMemset3D(cudaPitchedPtr pointer, int value, cudaExtent extent) {
  return api_call([&](auto site) { return fill_volume(pointer, value, extent, {}, site); });
}

cudaError_t cudaMemset3DAsync(cudaPitchedPtr pointer, int value, cudaExtent extent,
                              cudaStream_t stream) {
  return api_call(
      [&](auto site) { return fill_volume(pointer, value, extent, in_stream(stream), site); });
}
