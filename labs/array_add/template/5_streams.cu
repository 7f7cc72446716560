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
  WB_TODO();
}

// Queues one chunk's round trip, and returns without waiting for it.
void queue_chunk(float* chunk, float* device_chunk, std::size_t count, float x, cudaStream_t stream,
                 Marks& marks) {
  //@@ As in step 2, but with the asynchronous copy, and with everything in `stream`.
  WB_TODO();
}

// Waits for a chunk, and adds its times to the totals. As chunks overlap, so do the totals.
void collect_chunk(const Marks& marks, Times& totals) {
  //@@ Wait for the last mark, add the three intervals, and destroy the events.
  WB_TODO();
}

Times add(float* array, std::size_t count, float x) {
  const std::size_t chunk_floats = (count + chunk_count - 1) / chunk_count;
  std::array<cudaStream_t, stream_count> streams;
  std::array<Marks, chunk_count> marks;
  float* device_chunks = nullptr;
  Times totals;

  //@@ Create the streams. A stream works in order, so one chunk of device memory each is enough.
  WB_TODO();

  //@@ Deal the chunks out to the streams in turn. Only then collect them. The last chunk may be
  //@@ short, and a small array has fewer than chunk_count.
  WB_TODO();

  //@@ Give back the streams and the memory.
  WB_TODO();
  return totals;
}

float* allocate_pinned(std::size_t count) {
  //@@ As in step 4. A copy from pageable memory would not overlap with anything.
  WB_TODO();
}

void release_pinned(float* array) {
  //@@ As in step 4.
  WB_TODO();
}

}  // namespace

WB_STEP(ArrayAddStep{add, allocate_pinned, release_pinned});
