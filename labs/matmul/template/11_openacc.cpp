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
  WB_TODO();
}

}  // namespace

WB_STEP(OpenAccStep{multiply, multiply});
