// Step 7 is all in its header, since step 8 uses it too.
//@@ given
#include "7_column_panels.cuh"

WB_STEP(OwnFormat{column_panels::prepare});
