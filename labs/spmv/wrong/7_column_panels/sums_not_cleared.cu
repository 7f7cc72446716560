// Takes shared memory to start at zero.
#include "../../right/fixed_panels.cuh"

WB_STEP(OwnFormat{[](Csr a, int) { return in_panels(a, store_panels<false>); }});
