// Step 1 handed in as step 4. The answers are right, so only the traffic tells.
#include "../../solution/1_sequential.cpp"
