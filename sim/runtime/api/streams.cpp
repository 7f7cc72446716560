// Streams, and waiting for them.
#include "api/streams.hpp"

#include <cstdio>

#include "api/devices.hpp"
#include "api/graphs/capture.hpp"
#include "program/program.hpp"

namespace wb::sim {
namespace {

struct DeviceQueues {
  Stream legacy;
  Clock blocking_work;  // what the default stream waits for
  Clock all_work;
};

struct Streams {
  std::vector<DeviceQueues> devices{settings().devices};
  std::uint64_t names = 0;
  std::size_t indices = 0;
  std::vector<Work> retired;  // the last work of destroyed streams, whose indices can be reused

  Streams() {
    for (DeviceQueues& queues : devices) {
      queues.legacy.device = static_cast<int>(indices);
      queues.legacy.last = {indices++, 0};
      queues.legacy.name = names++;
    }
  }
};

Streams& state() {
  return immortal<Streams>();
}

// The function may tell any thread that the stream has got this far, so it counts as a wait.
void run_on_host(const Turn& turn, const std::function<void()>& function) {
  wait_for(turn.after);
  function();
}

template <class T, class Read>
cudaError_t ask_stream(cudaStream_t handle, T* answer, Read read) {
  return api_call([&](auto) {
    const Stream* stream = find_stream(handle);
    if (stream == nullptr) return cudaErrorInvalidResourceHandle;
    if (answer == nullptr) return cudaErrorInvalidValue;
    *answer = std::invoke(read, *stream);
    return cudaSuccess;
  });
}

}  // namespace

Stream& default_stream(int device) {
  return state().devices[device].legacy;
}

Stream* find_stream(cudaStream_t handle) {
  if (handle == nullptr)
    handle = program().has_streams_per_thread() ? cudaStreamPerThread : cudaStreamLegacy;
  if (handle == cudaStreamLegacy) return &default_stream(current_device());
  if (handle != cudaStreamPerThread) return exists(handle) ? handle : nullptr;
  thread_local Stream* own[most_devices] = {};
  Stream*& stream = own[current_device()];
  if (stream == nullptr) stream = create_stream(cudaStreamDefault, current_device());
  return stream;
}

Stream* create_stream(unsigned flags, int on_device) {
  Stream* stream = handles<Stream>().add();
  stream->flags = flags;
  stream->device = on_device;
  stream->name = state().names++;
  std::vector<Work>& retired = state().retired;
  if (!retired.empty() && device().host.covers(retired.back())) {
    stream->last = retired.back();
    retired.pop_back();
  } else {
    stream->last = {state().indices++, 0};
  }
  return stream;
}

bool destroy_stream(Stream* stream) {
  if (exists(stream)) state().retired.push_back(stream->last);
  return handles<Stream>().remove(stream);
}

void catch_up(Stream& stream) {
  const DeviceQueues& queues = state().devices[stream.device];
  stream.clock.join(device().host);
  if (&stream == &queues.legacy) stream.clock.join(queues.blocking_work);
  if (stream.blocks()) stream.clock.join(queues.legacy.clock);
}

void order_after(Stream& stream, const Clock& clock) {
  DeviceQueues& queues = state().devices[stream.device];
  stream.clock.join(clock);
  queues.all_work.join(stream.clock);
  if (stream.blocks()) queues.blocking_work.join(stream.clock);
}

void run_in(Stream& stream, const Task& task) {
  catch_up(stream);
  ++stream.last.number;
  stream.clock.include(stream.last);
  order_after(stream, {});
  if (device().fault != cudaSuccess) return;
  use_variables_of(stream.device);
  announce(&Listener::needs_memory);
  task({stream.last, stream.clock, stream.name});
}

cudaError_t enqueue(cudaStream_t handle, Task task) {
  Stream* stream = find_stream(handle);
  if (stream == nullptr) return cudaErrorInvalidResourceHandle;
  if (stream->capture != nullptr) return capture_node(*stream, action_of(std::move(task)));
  if (const cudaError_t clash = clash_with_captures(*stream)) return clash;
  run_in(*stream, task);
  return cudaSuccess;
}

cudaError_t wait_for(const Clock& clock) {
  device().host.join(clock);
  announce(&Listener::host_waited, device().host);
  print_device_output();
  device().fault_known = device().fault != cudaSuccess;
  return device().fault;
}

cudaError_t wait_for_stream(cudaStream_t handle) {
  Stream* stream = find_stream(handle);
  if (stream == nullptr) return cudaErrorInvalidResourceHandle;
  if (stream->capture != nullptr) return stream->capture->fail(cudaErrorStreamCaptureUnsupported);
  if (const cudaError_t clash = clash_with_captures(*stream)) return clash;
  if (handle == nullptr || handle == cudaStreamLegacy) catch_up(*stream);
  return wait_for(stream->clock);
}

cudaError_t wait_for_device() {
  Clock everything;
  for (const DeviceQueues& queues : state().devices) everything.join(queues.all_work);
  return wait_for(everything);
}

void print_device_output() {
  const std::string printed = std::exchange(device().unprinted, {});
  std::fwrite(printed.data(), 1, printed.size(), stdout);
}

void HostTask::operator()(const Turn& turn) const {
  run_on_host(turn, [&] { call.fn(call.userData); });
}

}  // namespace wb::sim

using namespace wb::sim;

cudaError_t cudaDeviceSynchronize() {
  return api_call([](auto) {
    if (const cudaError_t clash = wait_during_captures(current_device())) return clash;
    return wait_for(state().devices[current_device()].all_work);
  });
}

cudaError_t cudaStreamCreateWithPriority(cudaStream_t* stream, unsigned flags, int priority) {
  return api_call([&](auto) {
    if (stream == nullptr || flags > cudaStreamNonBlocking) return cudaErrorInvalidValue;
    *stream = create_stream(flags, current_device());
    (*stream)->priority = std::clamp(priority, greatest_priority, 0);
    return cudaSuccess;
  });
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned flags) {
  return cudaStreamCreateWithPriority(stream, flags, 0);
}

cudaError_t cudaStreamCreate(cudaStream_t* stream) {
  return cudaStreamCreateWithFlags(stream, cudaStreamDefault);
}

cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned* flags) {
  return ask_stream(stream, flags, &Stream::flags);
}

cudaError_t cudaStreamGetPriority(cudaStream_t stream, int* priority) {
  return ask_stream(stream, priority, &Stream::priority);
}

cudaError_t cudaStreamGetId(cudaStream_t stream, unsigned long long* id) {
  return ask_stream(stream, id, &Stream::name);
}

cudaError_t cudaStreamGetDevice(cudaStream_t stream, int* device) {
  return ask_stream(stream, device, &Stream::device);
}

cudaError_t cudaStreamGetAttribute(cudaStream_t handle, cudaStreamAttrID id,
                                   cudaStreamAttrValue* value) {
  return ask_stream(handle, value, [&](const Stream& stream) {
    cudaStreamAttrValue answer{};
    if (id == cudaStreamAttributeAccessPolicyWindow) answer.accessPolicyWindow = stream.window;
    if (id == cudaStreamAttributeSynchronizationPolicy) answer.syncPolicy = cudaSyncPolicyAuto;
    if (id == cudaStreamAttributePriority) answer.priority = stream.priority;
    return answer;
  });
}

cudaError_t cudaStreamSetAttribute(cudaStream_t handle, cudaStreamAttrID id,
                                   const cudaStreamAttrValue* value) {
  return api_call([&](auto) {
    Stream* stream = find_stream(handle);
    if (stream == nullptr) return cudaErrorInvalidResourceHandle;
    if (value == nullptr) return cudaErrorInvalidValue;
    if (id == cudaStreamAttributeAccessPolicyWindow) stream->window = value->accessPolicyWindow;
    if (id == cudaStreamAttributePriority)
      stream->priority = std::clamp(value->priority, greatest_priority, 0);
    return cudaSuccess;
  });
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
  return api_call(
      [&](auto) { return destroy_stream(stream) ? cudaSuccess : cudaErrorInvalidResourceHandle; });
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
  return api_call([&](auto) {
    const cudaError_t clash = is_capturing(stream) ? cudaSuccess : unsafe_call_during_captures();
    return clash != cudaSuccess ? clash : wait_for_stream(stream);
  });
}

cudaError_t cudaStreamQuery(cudaStream_t stream) {
  return cudaStreamSynchronize(stream);
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void* data) {
  return api_call([&](auto) {
    return function == nullptr ? cudaErrorInvalidValue
                               : enqueue(stream, HostTask{{function, data}});
  });
}

cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback, void* data,
                                  unsigned /*flags*/) {
  return api_call([&](auto) {
    if (callback == nullptr) return cudaErrorInvalidValue;
    if (is_capturing(stream))
      return find_stream(stream)->capture->fail(cudaErrorStreamCaptureUnsupported);
    return enqueue(stream, [=](const Turn& turn) {
      run_on_host(turn, [&] { callback(stream, cudaSuccess, data); });
    });
  });
}
