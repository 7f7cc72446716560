// From <<<...>>> or cudaLaunchKernel to a running grid, and what can be asked about a kernel.
#include "api/launches.hpp"

#include "api/devices.hpp"
#include "api/repeats.hpp"
#include "card.hpp"
#include "execution/grid.hpp"
#include "program/program.hpp"

namespace wb::sim {
namespace {

// The <<<...>>> of a launch, on its way to the kernel's stub.
struct Configuration {
  dim3 grid;
  dim3 block;
  std::size_t shared_bytes;
  cudaStream_t stream;
  Where site;
};

struct Configurations {
  std::vector<Configuration> pushed;  // arguments may launch kernels themselves
  Where popped_site = 0;
};

// Never destroyed: a static object's destructor may launch a kernel.
Configurations& configurations() {
  thread_local auto* const own = new Configurations;
  return *own;
}

// Empty if a GPU would accept the launch.
std::string objection_to(const KernelLaunch& launch) {
  const Kernel& kernel = *launch.kernel;
  const auto [x, y, z] = launch.block;
  if (launch.blocks() == 0) return "the grid has no blocks";
  if (launch.block_threads() == 0) return "the block has no threads";
  if (launch.grid.x > limits::grid_width ||
      std::max(launch.grid.y, launch.grid.z) > limits::grid_height) {
    return text("a grid is at most ", limits::grid_width, " x ", limits::grid_height, " x ",
                limits::grid_height, " blocks");
  }
  if (std::max<std::uint64_t>({x, y, launch.block_threads()}) > most_threads(kernel)) {
    return text("a block of this kernel has at most ", most_threads(kernel), " threads");
  }
  if (z > limits::block_depth)
    return text("a block is at most ", limits::block_depth, " threads deep");
  if (launch.shared_bytes > most_dynamic_shared(kernel)) {
    return text("it asks for ", launch.shared_bytes,
                " bytes of dynamic shared memory, and may have ", most_dynamic_shared(kernel),
                " unless cudaFuncSetAttribute allows more");
  }
  return {};
}

// Returns whether the blocks told each other anything.
bool rehearse_blocks(const KernelLaunch& launch, const Turn& turn,
                     const std::vector<std::uint64_t>& blocks) {
  if (!launch.cooperative) {
    Grid sample(launch, turn, blocks, false);
    sample.run();
    if (sample.error() == cudaSuccess || blocks.size() == launch.blocks())
      return sample.rehearsal()->waits().blocks_talk();
  }
  // Blocks that depend on others need those to run too.
  Grid whole(launch, turn, blocks, true);
  whole.run();
  return whole.rehearsal()->waits().blocks_talk();
}

void rehearse(const KernelLaunch& launch, const Turn& turn) {
  std::vector<std::uint64_t> blocks;
  announce(&Listener::choose_rehearsal, launch, blocks);
  if (!blocks.empty() && rehearse_blocks(launch, turn, blocks) && !launch.cooperative)
    announce(&Listener::found_chain_of_waits, Grid::chain_of_waits(launch, turn));
}

Report unchecked_failure(const KernelLaunch& launch, const SourceLine& line) {
  return {line,
          "invalid launch",
          text("kernel `", launch.kernel->name, "` never ran, and the program did not check"),
          {text("grid ", uint3(launch.grid), ", block ", uint3(launch.block), ": ",
                objection_to(launch))},
          "A launch returns nothing: call cudaGetLastError() after it."};
}

Children run_grid(const KernelLaunch& launch, const Turn& turn) {
  Grid grid(launch, turn);
  grid.run();
  if (grid.must_repeat()) return run_grid(launch, turn);
  device().fault = grid.error();
  device().unprinted += grid.output();
  if (!grid.output().empty()) device().printed_by = launch.site;
  for (const auto& [thread, failure] : grid.children().last_failures) {
    if (!failure.was_seen) publish(unchecked_failure(failure.launch, failure.launch.line()));
  }
  return std::move(grid.children());
}

cudaError_t start(KernelLaunch launch, const void* stub, void** arguments, cudaStream_t stream) {
  const Where written_at = std::exchange(configurations().popped_site, 0);
  if (written_at != 0) launch.site = written_at;
  return api_call([&](auto) {
    const cudaError_t status = prepare_launch(launch, stub, arguments, written_at == 0);
    if (status != cudaSuccess) return status;
    if (const cudaError_t error = check_device_of(launch, stream)) return error;
    return enqueue(stream, KernelTask{launch});
  });
}

}  // namespace

cudaError_t prepare_launch(KernelLaunch& launch, const void* stub, void* const* arguments,
                           bool status_is_returned) {
  launch.kernel = program().kernel_behind(stub);
  if (launch.kernel == nullptr) return cudaErrorInvalidDeviceFunction;
  const Kernel& kernel = *launch.kernel;
  if (!objection_to(launch).empty()) {
    if (!status_is_returned)
      publish_unless_withdrawn(unchecked_failure(launch, calling_line(launch.site)));
    return cudaErrorInvalidValue;
  }
  if (launch.cooperative && launch.blocks() > card().multiprocessors * launch.occupancy().blocks)
    return cudaErrorCooperativeLaunchTooLarge;
  launch.arguments = std::make_shared<Arguments>(kernel, arguments);
  if (kernel.has(Kernel::of_library)) launch.callers = call_stack();
  for (std::size_t index = 0; index < kernel.parameter_count; ++index)
    check_not_a_symbol(launch.arguments->pointer(index), launch.site);
  return cudaSuccess;
}

void run_launch(KernelLaunch launch, const Turn& turn) {
  static std::uint64_t launches = 0;
  std::vector<KernelLaunch> waiting{std::move(launch)};  // the last goes first
  do {
    KernelLaunch next = std::move(waiting.back());
    waiting.pop_back();
    next.number = launches++;
    Children children;
    const std::optional<std::uint64_t> same_as = run_unless_repeated(next, turn, [&] {
      rehearse(next, turn);
      children = run_grid(next, turn);
    });
    announce(&Listener::launched, next, turn, same_as);
    waiting.insert(waiting.end(), children.tail_launches.rbegin(), children.tail_launches.rend());
    waiting.insert(waiting.end(), children.launches.rbegin(), children.launches.rend());
  } while (!waiting.empty() && device().fault == cudaSuccess);
}

}  // namespace wb::sim

using namespace wb::sim;

// clang turns <<<...>>> into the first of these, and the kernel's stub calls the second.
extern "C" unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t shared_bytes,
                                                cudaStream_t stream) {
  configurations().pushed.push_back({grid, block, shared_bytes, stream, caller()});
  return 0;
}

extern "C" int __cudaPopCallConfiguration(dim3* grid, dim3* block, size_t* shared_bytes,
                                          cudaStream_t* stream) {
  if (configurations().pushed.empty()) {
    publish({calling_line(caller()),
             "invalid launch",
             "a kernel is called like a function",
             {},
             "Launch it with <<<grid, block>>>."});
    std::exit(1);
  }
  const Configuration launch = configurations().pushed.back();
  configurations().pushed.pop_back();
  configurations().popped_site = launch.site;
  *grid = launch.grid;
  *block = launch.block;
  *shared_bytes = launch.shared_bytes;
  *stream = launch.stream;
  return 0;
}

cudaError_t cudaLaunchKernel(const void* kernel, dim3 grid, dim3 block, void** arguments,
                             size_t shared_bytes, cudaStream_t stream) {
  return start({nullptr, grid, block, shared_bytes, false, caller(), {}}, kernel, arguments,
               stream);
}

cudaError_t cudaLaunchCooperativeKernel(const void* kernel, dim3 grid, dim3 block, void** arguments,
                                        size_t shared_bytes, cudaStream_t stream) {
  return start({nullptr, grid, block, shared_bytes, true, caller(), {}}, kernel, arguments, stream);
}

cudaError_t cudaFuncSetAttribute(const void* stub, cudaFuncAttribute attribute, int value) {
  return kernel_call(stub, [&](Kernel& kernel) {
    if (attribute != cudaFuncAttributeMaxDynamicSharedMemorySize) return cudaSuccess;
    if (value < 0 || value + kernel.static_shared_bytes > card().block_shared_bytes_opt_in)
      return cudaErrorInvalidValue;
    kernel.dynamic_shared_limit = value;
    return cudaSuccess;
  });
}

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, const void* stub) {
  return kernel_call(stub, [&](const Kernel& kernel) {
    if (attributes == nullptr) return cudaErrorInvalidValue;
    *attributes = {};
    attributes->sharedSizeBytes = kernel.static_shared_bytes;
    attributes->maxThreadsPerBlock = most_threads(kernel);
    attributes->maxDynamicSharedSizeBytes = most_dynamic_shared(kernel);
    attributes->localSizeBytes = kernel.local_bytes;
    attributes->preferredShmemCarveout = cudaSharedmemCarveoutDefault;
    attributes->numRegs = kernel.registers;
    attributes->ptxVersion = attributes->binaryVersion = 10 * card().major + card().minor;
    return cudaSuccess;
  });
}
