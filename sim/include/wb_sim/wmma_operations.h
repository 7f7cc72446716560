// Loading, multiplying and storing wmma's fragments.
#pragma once

#include "wmma_fragments.h"

namespace nvcuda {
namespace wmma {
namespace details {

struct Caller {
  WB_SIM_DEVICE explicit Caller(const char* its_file, unsigned its_line)
      : file(its_file), line(its_line) {}
  const char* file;
  unsigned line;
};
#define WB_SIM_CALLER details::Caller caller = details::Caller(__builtin_FILE(), __builtin_LINE())

// A GPU reads such a matrix 16 bytes at a time. The guide asks for a pointer aligned to 32, but
// NVIDIA's own samples step through 8-bit matrices by 16.
template <class T>
WB_SIM_DEVICE void begin_access(const T* matrix, unsigned stride, const char* function,
                                Caller caller) {
  if ((size_t)matrix % 16 != 0) {
    wb_sim_assertion_failed("the matrix's address is aligned to 16 bytes", caller.file, caller.line,
                            function);
  }
  if (stride * sizeof(T) % 16 != 0) {
    wb_sim_assertion_failed("the leading dimension is a multiple of 16 bytes", caller.file,
                            caller.line, function);
  }
  __syncwarp();
}

// Moves a lane's run of elements with one access.
template <int Run, class T>
WB_SIM_DEVICE void copy_run(T* to, const T* from) {
  constexpr int word = sizeof(T) * Run < 4 ? sizeof(T) * Run : 4;
  typedef typename wb::sim::Unsigned<word>::type Words
      __attribute__((vector_size(sizeof(T) * Run), may_alias));
  *(Words*)to = *(const Words*)from;
}

// Where this lane's first element of a block lies in memory.
WB_SIM_DEVICE size_t offset(unsigned first_line, unsigned first_place, int run, size_t line_stride,
                            size_t place_stride) {
  return (first_line + wb::sim::lane() / 4) * line_stride +
         (first_place + wb::sim::lane() % 4 * run) * place_stride;
}

template <class T>
WB_SIM_DEVICE void transpose_block(T* run) {
  unsigned pair;
  __builtin_memcpy(&pair, run, 4);
  pair = wb_sim_transpose_fragment(pair);
  __builtin_memcpy((void*)run, &pair, 4);
}

// Loads or stores this lane's run of a block.
// Where memory runs across the lines, a block of 16-bit elements is moved whole and transposed.
template <class Fragment, bool Loading, class T>
WB_SIM_DEVICE void move_block(T* run, T* matrix, unsigned stride, bool row_major, int block) {
  constexpr Layout layout = Fragment::layout();
  const int line = layout.first_line(block), place = layout.first_place(block);
  if (row_major == layout.lines_are_rows) {
    T* memory = matrix + offset(line, place, layout.run, stride, 1);
    Loading ? copy_run<layout.run>(run, memory) : copy_run<layout.run>(memory, run);
  } else if (sizeof(T) == 2) {
    T* memory = matrix + offset(place, line, layout.run, stride, 1);
    if (Loading) copy_run<layout.run>(run, memory);
    transpose_block(run);
    if (!Loading) copy_run<layout.run>(memory, run);
  } else {
#pragma unroll
    for (int i = 0; i < layout.run; ++i) {
      T& memory = matrix[offset(line, place + i, layout.run, 1, stride)];
      Loading ? run[i] = memory : memory = run[i];
    }
  }
}

template <class Fragment, class T>
WB_SIM_DEVICE void load(Fragment& fragment, const T* matrix, unsigned stride, bool row_major,
                        Caller caller) {
  begin_access(matrix, stride, "load_matrix_sync", caller);
  constexpr Layout layout = Fragment::layout();
#pragma unroll
  for (int block = 0; block < layout.blocks; ++block) {
    alignas(16) T run[layout.run];
    move_block<Fragment, true>(run, const_cast<T*>(matrix), stride, row_major, block);
#pragma unroll
    for (int i = block * layout.run; i < Fragment::num_elements; i += layout.blocks * layout.run) {
      __builtin_memcpy((void*)&fragment.x[i], run, sizeof run);
    }
  }
}

// One instruction: the tile'th part of the accumulator.
template <int M, int N, int K, MatrixType Operands, class Tall, class Narrow, class C, class D>
WB_SIM_DEVICE void multiply_tile(int tile, const Tall* tall, const Narrow* narrow, const C* c,
                                 D* d) {
  constexpr int rows = M * N == 64 ? 8 : 16, columns = 8;
  alignas(16) Tall a_registers[rows * K / 32];
  alignas(16) Narrow b_registers[columns * K / 32];
  alignas(16) C c_registers[rows * columns / 32];
  alignas(16) D d_registers[rows * columns / 32];
  const int tall_tile = M == N ? 0 : tile, narrow_tile = M == N ? tile : 0;
  __builtin_memcpy((void*)a_registers, tall + tall_tile * rows * K / 32, sizeof a_registers);
  __builtin_memcpy((void*)b_registers, narrow + narrow_tile * columns * K / 32, sizeof b_registers);
  __builtin_memcpy((void*)c_registers, c + tile * rows * columns / 32, sizeof c_registers);
  constexpr MatrixType c_type = Element<C>::type, d_type = Element<D>::type;
  wb_sim_mma(rows, columns, K, Operands, Operands, c_type, d_type, a_registers, b_registers,
             c_registers, d_registers);
  __builtin_memcpy((void*)(d + tile * rows * columns / 32), d_registers, sizeof d_registers);
}

constexpr bool accumulates(MatrixType operands, MatrixType sum) {
  switch (operands) {
    case MatrixType::f16:
      return sum == MatrixType::f16 || sum == MatrixType::f32;
    case MatrixType::s8:
    case MatrixType::u8:
      return sum == MatrixType::s32;
    case MatrixType::f64:
      return sum == MatrixType::f64;
    default:
      return sum == MatrixType::f32;
  }
}

}  // namespace details

template <class Use, int M, int N, int K, class T, class Order>
WB_SIM_DEVICE void fill_fragment(fragment<Use, M, N, K, T, Order>& to,
                                 const typename details::Element<T>::Stored& value) {
#pragma unroll
  for (auto& element : to.x) element = value;
}

template <class Use, int M, int N, int K, class T, class Order,
          class = std::enable_if_t<!std::is_void<Order>::value>>
WB_SIM_DEVICE void load_matrix_sync(fragment<Use, M, N, K, T, Order>& to,
                                    const typename details::Element<T>::Stored* matrix,
                                    unsigned stride, WB_SIM_CALLER) {
  details::load(to, matrix, stride, std::is_same<Order, row_major>::value, caller);
}

template <int M, int N, int K, class T>
WB_SIM_DEVICE void load_matrix_sync(fragment<accumulator, M, N, K, T>& to,
                                    const typename details::Element<T>::Stored* matrix,
                                    unsigned stride, layout_t order, WB_SIM_CALLER) {
  details::load(to, matrix, stride, order == mem_row_major, caller);
}

template <int M, int N, int K, class T>
WB_SIM_DEVICE void store_matrix_sync(typename details::Element<T>::Stored* matrix,
                                     const fragment<accumulator, M, N, K, T>& from, unsigned stride,
                                     layout_t order, WB_SIM_CALLER) {
  using Fragment = fragment<accumulator, M, N, K, T>;
  details::begin_access(matrix, stride, "store_matrix_sync", caller);
#pragma unroll
  for (int block = 0; block < Fragment::layout().blocks; ++block) {
    alignas(16) T run[2] = {from.x[2 * block], from.x[2 * block + 1]};
    details::move_block<Fragment, false>(run, matrix, stride, order == mem_row_major, block);
  }
  // It is one instruction of the whole warp, so any lane may go on to read any element.
  __syncwarp();
}
#undef WB_SIM_CALLER

template <int M, int N, int K, class T, class OrderA, class OrderB, class C, class D>
WB_SIM_DEVICE void mma_sync(fragment<accumulator, M, N, K, D>& d,
                            const fragment<matrix_a, M, N, K, T, OrderA>& a,
                            const fragment<matrix_b, M, N, K, T, OrderB>& b,
                            const fragment<accumulator, M, N, K, C>& c) {
  constexpr details::MatrixType operands = details::Element<T>::type;
  static_assert(details::accumulates(operands, details::Element<C>::type) &&
                    details::accumulates(operands, details::Element<D>::type),
                "wmma cannot add products of this type to such an accumulator");
#pragma unroll
  for (int tile = 0; tile < (M * N == 64 ? 1 : 2); ++tile) {
    details::multiply_tile<M, N, K, operands>(tile, N > M ? b.x : a.x, N > M ? a.x : b.x, c.x, d.x);
  }
}

// One product of 8-bit integers cannot overflow, so only its sum with c needs to saturate.
template <int M, int N, int K, class A, class B>
WB_SIM_DEVICE void mma_sync(fragment<accumulator, M, N, K, int>& d, const A& a, const B& b,
                            const fragment<accumulator, M, N, K, int>& c, bool saturate) {
  if (!saturate) return mma_sync(d, a, b, c);
  fragment<accumulator, M, N, K, int> product = {};
  mma_sync(product, a, b, product);
#pragma unroll
  for (int i = 0; i < product.num_elements; ++i) {
    d.x[i] = __builtin_elementwise_add_sat(product.x[i], c.x[i]);
  }
}

// To nearest, with ties away from zero.
WB_SIM_DEVICE float __float_to_tf32(float value) {
  constexpr unsigned last_place = 1 << 13;
  const unsigned rounding = __builtin_isfinite(value) ? last_place / 2 : 0;
  return __uint_as_float((__float_as_uint(value) + rounding) & -last_place);
}

}  // namespace wmma
}  // namespace nvcuda
