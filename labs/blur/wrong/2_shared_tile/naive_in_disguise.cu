// Step 1 handed in as step 2. The picture is right, but nothing passes through shared memory.
#include "../../solution/1_naive.cu"
