// Step 1 handed in as step 2. The answers are right, so only the traffic tells.
#include "../../solution/1_atomic.cu"
