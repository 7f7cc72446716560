// Step 5: the bus carries data both ways at once, and the GPU computes meanwhile. Cut the array
// into chunks and give them to several streams: while one chunk goes up, another comes down.
#include <algorithm>
#include <array>

#include "array_add.hpp"

namespace {

constexpr int block_threads = 256;
constexpr std::size_t stream_count = 4;
// Nothing overlaps the first chunk's upload or the last one's download, so chunks should be short.
constexpr std::size_t chunk_count = 32;

// Events before, between and after a chunk's three operations.
using Marks = std::array<cudaEvent_t, 4>;

__global__ void arradd(float* array, std::size_t count, float x) {
  //@@ Either of your kernels.
  //@@ begin
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < count) array[i] += x;
  //@@ end
}

// Queues one chunk's round trip, and returns without waiting for it.
void queue_chunk(float* chunk, float* device_chunk, std::size_t count, float x, cudaStream_t stream,
                 Marks& marks) {
  //@@ As in step 2, but with the asynchronous copy, and with everything in `stream`.
  //@@ begin
  const std::size_t bytes = count * sizeof(float);
  const unsigned blocks = (count + block_threads - 1) / block_threads;
  for (cudaEvent_t& mark : marks) WB_CUDA_CHECK(cudaEventCreate(&mark));
  WB_CUDA_CHECK(cudaEventRecord(marks[0], stream));
  WB_CUDA_CHECK(cudaMemcpyAsync(device_chunk, chunk, bytes, cudaMemcpyHostToDevice, stream));
  WB_CUDA_CHECK(cudaEventRecord(marks[1], stream));
  arradd<<<blocks, block_threads, 0, stream>>>(device_chunk, count, x);
  WB_CUDA_CHECK(cudaGetLastError());
  WB_CUDA_CHECK(cudaEventRecord(marks[2], stream));
  WB_CUDA_CHECK(cudaMemcpyAsync(chunk, device_chunk, bytes, cudaMemcpyDeviceToHost, stream));
  WB_CUDA_CHECK(cudaEventRecord(marks[3], stream));
  //@@ end
}

// Waits for a chunk, and adds its times to the totals. As chunks overlap, so do the totals.
void collect_chunk(const Marks& marks, Times& totals) {
  //@@ Wait for the last mark, add the three intervals, and destroy the events.
  //@@ begin
  WB_CUDA_CHECK(cudaEventSynchronize(marks[3]));
  float* const total[] = {&totals.to_device, &totals.kernel, &totals.to_host};
  for (int part = 0; part < 3; ++part) {
    float milliseconds = 0;
    WB_CUDA_CHECK(cudaEventElapsedTime(&milliseconds, marks[part], marks[part + 1]));
    *total[part] += milliseconds;
  }
  for (cudaEvent_t mark : marks) WB_CUDA_CHECK(cudaEventDestroy(mark));
  //@@ end
}

Times add(float* array, std::size_t count, float x) {
  const std::size_t chunk_floats = (count + chunk_count - 1) / chunk_count;
  std::array<cudaStream_t, stream_count> streams;
  std::array<Marks, chunk_count> marks;
  float* device_chunks = nullptr;
  Times totals;

  //@@ Create the streams. A stream works in order, so one chunk of device memory each is enough.
  //@@ begin
  for (cudaStream_t& stream : streams) WB_CUDA_CHECK(cudaStreamCreate(&stream));
  WB_CUDA_CHECK(cudaMalloc(&device_chunks, stream_count * chunk_floats * sizeof(float)));
  //@@ end

  //@@ Deal the chunks out to the streams in turn. Only then collect them. The last chunk may be
  //@@ short, and a small array has fewer than chunk_count.
  //@@ begin
  std::size_t queued = 0;
  for (std::size_t first = 0; first < count; first += chunk_floats, ++queued) {
    const std::size_t turn = queued % stream_count;
    queue_chunk(array + first, device_chunks + turn * chunk_floats,
                std::min(chunk_floats, count - first), x, streams[turn], marks[queued]);
  }
  for (std::size_t chunk = 0; chunk < queued; ++chunk) collect_chunk(marks[chunk], totals);
  //@@ end

  //@@ Give back the streams and the memory.
  //@@ begin
  for (cudaStream_t stream : streams) WB_CUDA_CHECK(cudaStreamDestroy(stream));
  WB_CUDA_CHECK(cudaFree(device_chunks));
  //@@ end
  return totals;
}

float* allocate_pinned(std::size_t count) {
  //@@ As in step 4. A copy from pageable memory would not overlap with anything.
  //@@ begin
  float* array = nullptr;
  WB_CUDA_CHECK(cudaMallocHost(&array, count * sizeof(float)));
  return array;
  //@@ end
}

void release_pinned(float* array) {
  //@@ As in step 4.
  //@@ begin
  cudaFreeHost(array);
  //@@ end
}

}  // namespace

WB_STEP(ArrayAddStep{add, allocate_pinned, release_pinned});
