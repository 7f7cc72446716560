// CLBlast, with the parameters that it ships for the device.
#include "matmul_opencl.hpp"

#include <clblast.h>

#include <wb/error.hpp>

namespace {

void check(clblast::StatusCode status) {
  if (status != clblast::StatusCode::kSuccess) {
    throw wb::Error("CLBlast failed with status " + std::to_string(static_cast<int>(status)));
  }
}

// CLBlast builds its kernels in the first call, which is not timed.
cl::Kernel build(const wb::opencl::Session& /*session*/, const std::string& /*options*/) {
  return {};
}

// Kept between calls, so that CLBlast does not allocate within the timed ones.
cl_mem scratch(const cl::Context& context, std::size_t bytes) {
  static cl::Buffer buffer;
  if (bytes == 0) return nullptr;
  if (buffer() == nullptr || buffer.getInfo<CL_MEM_CONTEXT>()() != context() ||
      buffer.getInfo<CL_MEM_SIZE>() < bytes) {
    buffer = cl::Buffer(context, CL_MEM_READ_WRITE, bytes);
  }
  return buffer();
}

template <class T>
void multiply(const wb::opencl::Session& session, const OpenClProduct& product) {
  constexpr auto layout = clblast::Layout::kRowMajor;
  constexpr auto as_is = clblast::Transpose::kNo;
  const auto& [a, b, c, rows, depth, columns, is_double] = product;
  cl_command_queue queue = session.queue()();
  std::size_t scratch_bytes = 0;
  check(clblast::GemmTempBufferSize<T>(layout, as_is, as_is, rows, columns, depth, 0, depth, 0,
                                       columns, 0, columns, &queue, scratch_bytes));
  check(clblast::Gemm<T>(layout, as_is, as_is, rows, columns, depth, 1, a(), 0, depth, b(), 0,
                         columns, 0, c(), 0, columns, &queue, nullptr,
                         scratch(session.context(), scratch_bytes)));
}

void enqueue(const wb::opencl::Session& session, cl::Kernel& /*none*/,
             const OpenClProduct& product) {
  (product.is_double ? multiply<double> : multiply<float>)(session, product);
}

}  // namespace

WB_PEER("CLBlast", OpenClStep{build, enqueue});
