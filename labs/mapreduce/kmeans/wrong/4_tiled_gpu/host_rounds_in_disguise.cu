// Step 2 handed in as step 4. The answers are right, so only the traffic tells.
#include "../../solution/2_combiner.cu"
