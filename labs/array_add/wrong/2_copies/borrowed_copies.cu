// Step 1 handed in as step 2: the kit makes the copies.
#include "../../solution/1_kernel.cu"
