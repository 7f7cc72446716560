#include <wb/cuda.hpp>

#include "array_add.hpp"

namespace {
int calls = 0;
}

int round_trips_made() {
  return calls;
}

Times round_trip(float* array, std::size_t count, float x,
                 void (*launch)(float* device_array, std::size_t count, float x)) {
  ++calls;
  wb::cuda::DeviceBuffer<float> device_array(count);
  wb::cuda::Event start;
  wb::cuda::Event uploaded;
  wb::cuda::Event computed;
  wb::cuda::Event downloaded;
  start.record();
  device_array.upload({array, count});
  uploaded.record();
  launch(device_array.data(), count, x);
  WB_CUDA_CHECK(cudaGetLastError());
  computed.record();
  device_array.download_to({array, count});
  downloaded.record();
  return {static_cast<float>(uploaded.milliseconds_since(start)),
          static_cast<float>(computed.milliseconds_since(uploaded)),
          static_cast<float>(downloaded.milliseconds_since(computed))};
}
