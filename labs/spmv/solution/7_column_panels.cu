// Step 7 is nearly all in its header, since step 8 uses it too.
//@@ given
#include "7_column_panels.cuh"

namespace {

Multiply prepare(Csr a, int /*columns*/) {
  return [rows = a.rows, add_product = column_panels::prepare_to_add(a)](const float* x, float* y) {
    WB_CUDA_CHECK(cudaMemsetAsync(y, 0, rows * sizeof(float)));
    add_product(x, y);
  };
}

}  // namespace

WB_STEP(OwnFormat{prepare});
