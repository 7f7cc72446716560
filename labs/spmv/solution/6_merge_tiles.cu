// Step 6 is all in its header, since step 8 uses it too.
//@@ given
#include "6_merge_tiles.cuh"

WB_STEP(PlanAndMultiply{merge_tiles::plan, merge_tiles::multiply});
