#include <algorithm>
#include <map>

#include <wb/dataset.hpp>

#include "device_query.hpp"
#include "rows.hpp"

namespace {

using wb::CaseUse;
using wb::Random;

constexpr std::int64_t kibi = 1024;

// As an NVIDIA H100 80GB HBM3 describes itself.
constexpr Description h100{
    9,  0,    132,    1'980'000, 2'619'000, 5120, 85'017'493'504, 52'428'800, 65'536,
    32, 1024, 49'152, 65'536,    2048,      32,   233'472,        65'536,     2'147'483'647};

// Single-precision lanes in an SM, by compute capability times ten.
const std::map<std::int64_t, std::int64_t>& lanes_by_capability() {
  static const std::map<std::int64_t, std::int64_t> lanes{
      {52, 128}, {60, 64},  {61, 128}, {70, 64},  {75, 64},
      {80, 64},  {86, 128}, {89, 128}, {90, 128}, {120, 128}};
  return lanes;
}

// One made-up device of each generation, so that no limit can be taken for granted.
std::vector<Description> made_up_devices(Random& random) {
  std::vector<Description> devices;
  for (const auto& [capability, lanes] : lanes_by_capability()) {
    Description& device = devices.emplace_back(h100);
    device.major = capability / 10;
    device.minor = capability % 10;
    device.sms = random.integer(2, 170);
    device.clock_khz = random.integer(800'000, 2'600'000);
    device.memory_clock_khz = random.integer(800'000, 14'000'000);
    device.bus_bits = 32 * random.integer(2, 160);
    device.memory_bytes = random.integer(2, 96) << 30;
    device.warp_threads = capability == 70 ? 64 : 32;
    device.threads_per_block = 512 * random.integer(1, 2);
    device.shared_bytes_per_block = 16 * kibi * random.integer(1, 3);
    device.registers_per_block = 32 * kibi * random.integer(1, 2);
    device.threads_per_sm = 512 * random.integer(2, 4);
    device.blocks_per_sm = 4 * random.integer(1, 8);
    device.shared_bytes_per_sm = 4 * kibi * random.integer(16, 57);
    if (capability < 61) device.grid_blocks = 65'535;
  }
  return devices;
}

wb::Dataset with_peaks(const std::vector<Description>& devices) {
  std::vector<Peaks> peaks;
  peaks.reserve(devices.size());
  for (const Description& device : devices) {
    const std::int64_t lanes = lanes_by_capability().at(10 * device.major + device.minor);
    peaks.push_back({250 * device.memory_clock_khz * device.bus_bits,
                     2000 * device.clock_khz * device.sms * lanes});
  }
  return {{to_table(devices)}, to_table(peaks)};
}

// By trying every size, so that it shares no formula with the solution.
LaunchShape search_shape(const Description& device, const Request& kernel) {
  const auto fits = [&](std::int64_t threads, std::int64_t room, std::int64_t registers,
                        std::int64_t bytes) {
    return threads <= room && threads * kernel.registers_per_thread <= registers &&
           threads * kernel.shared_bytes_per_thread <= bytes;
  };
  LaunchShape shape;
  while (fits(shape.block_threads + device.warp_threads, device.threads_per_block,
              device.registers_per_block, device.shared_bytes_per_block)) {
    shape.block_threads += device.warp_threads;
  }
  if (shape.block_threads == 0) return shape;
  while (shape.resident_blocks_per_sm < device.blocks_per_sm &&
         fits((shape.resident_blocks_per_sm + 1) * shape.block_threads, device.threads_per_sm,
              device.registers_per_sm, device.shared_bytes_per_sm)) {
    ++shape.resident_blocks_per_sm;
  }
  shape.blocks = kernel.elements / shape.block_threads;
  if (shape.blocks * shape.block_threads < kernel.elements) ++shape.blocks;
  shape.blocks = std::min(shape.blocks, device.grid_blocks);
  return shape;
}

wb::Dataset with_shapes(const std::vector<Description>& devices,
                        const std::vector<Request>& kernels) {
  std::vector<LaunchShape> shapes;
  for (const Description& device : devices) {
    for (const Request& kernel : kernels) shapes.push_back(search_shape(device, kernel));
  }
  return {{to_table(devices), to_table(kernels)}, to_table(shapes)};
}

wb::Dataset awkward_kernels(Random&) {
  return with_shapes({h100}, {{1, 16, 0},
                              {1023, 16, 0},
                              {1024, 16, 0},
                              {1025, 16, 0},
                              {5000, 65, 0},
                              {5000, 255, 0},
                              {5000, 16, 49},
                              {5000, 16, 1536},
                              {5000, 16, 1537},
                              {std::int64_t{1} << 45, 32, 4}});
}

wb::Dataset random_kernels(Random& random) {
  std::vector<Request> kernels;
  for (const std::int64_t most_bytes : {0, 8, 40, 100, 300, 500}) {
    kernels.push_back({random.integer(1, 400'000'000), random.integer(8, 160),
                       random.integer(most_bytes / 2, most_bytes)});
  }
  return with_shapes(made_up_devices(random), kernels);
}

wb::Case for_step(const char* step, const char* name, std::function<wb::Dataset(Random&)> make) {
  return {.name = name, .use = CaseUse::committed, .make = std::move(make), .steps = {step}};
}

}  // namespace

std::vector<wb::Case> wb::lab_cases() {
  const auto all_fields_agree = [](Random&) {
    return Dataset{{}, as_column<std::int64_t>({Row<Description>().size()})};
  };
  return {
      for_step("properties", "this_machine", all_fields_agree),
      for_step("peaks", "peaks_h100", [](Random&) { return with_peaks({h100}); }),
      for_step("peaks", "peaks_made_up",
               [](Random& random) { return with_peaks(made_up_devices(random)); }),
      for_step("launch_shape", "shapes_h100", awkward_kernels),
      for_step("launch_shape", "shapes_made_up", random_kernels),
  };
}
