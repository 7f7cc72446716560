// Small panels of whole rows, which are stored and not added to y.
#include "../fixed_panels.cuh"

WB_STEP(OwnFormat{[](Csr a, int) { return in_panels(a, store_panels<>); }});
