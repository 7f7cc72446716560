// Step 12: a warp's store of fragments touches eight rows, and the tensor cores idle until the last
// has gone. Now the sums pass through shared memory, and TMA writes whole lines in the background.
// The work, and so the gaps, are in 12_panel_stores.cuh.
//@@ given
#include "12_panel_stores.cuh"

namespace {

void multiply(Matrix<const Short> a, Matrix<const Short> b, Matrix<float> c) {
  require_hopper("TMA");
  (is_large(c) ? launch_sender<LargePlan> : launch_sender<SmallPlan>)(a, b, c);
}

}  // namespace

WB_STEP(multiply);
