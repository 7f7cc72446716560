// Step 11: the three loops again, with directives that say which iterations are independent and
// which data they need. The compiler writes the kernel, or runs the loops here if it has no device.
#include "matmul.hpp"

namespace {

template <class T>
void multiply(const Product<T>& product) {
  // A directive can name plain variables, but not the parts of a structured binding.
  const T* a = product.a;
  const T* b = product.b;
  T* c = product.c;
  const std::size_t rows = product.rows;
  const std::size_t depth = product.depth;
  const std::size_t columns = product.columns;

  //@@ Write the loops under `#pragma acc parallel loop`. Say what is copied in and what out, as in
  //@@ copyin(x[0:length]), and that the sum over k is sequential.
  //@@ begin
  // clang-format off
#pragma acc parallel loop gang vector collapse(2) \
    copyin(a[0:rows * depth], b[0:depth * columns]) copyout(c[0:rows * columns])
  // clang-format on
  for (std::size_t row = 0; row < rows; ++row) {
    for (std::size_t column = 0; column < columns; ++column) {
      T sum = 0;
#pragma acc loop seq
      for (std::size_t k = 0; k < depth; ++k) sum += a[row * depth + k] * b[k * columns + column];
      c[row * columns + column] = sum;
    }
  }
  //@@ end
}

}  // namespace

WB_STEP(OpenAccStep{multiply, multiply});
