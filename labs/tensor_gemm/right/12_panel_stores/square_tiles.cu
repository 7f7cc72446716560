// Two warpgroups on square tiles, at every size.
#include "12_panel_stores.cuh"

static void multiply(Matrix<const Short> a, Matrix<const Short> b, Matrix<float> c) {
  require_hopper("wgmma");
  launch_sender<GroupPlan<2, 128>>(a, b, c);
}

WB_STEP(multiply);
