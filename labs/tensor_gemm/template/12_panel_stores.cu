// Step 12: a warp's store of fragments touches eight rows, and the tensor cores idle until the last
// has gone. Now the sums pass through shared memory, and TMA writes whole lines in the background.
// The work is in the header.
#include "12_panel_stores.cuh"

namespace {

void multiply(Matrix<const Short> a, Matrix<const Short> b, Matrix<float> c) {
  require_hopper("TMA");
  //@@ Call launch_sender with the plan that suits C. Then fill the gaps in 12_panel_stores.cuh.
  WB_TODO();
}

}  // namespace

WB_STEP(multiply);
