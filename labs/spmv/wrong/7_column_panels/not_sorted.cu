// Panels whose entries stay in the order of the rows, so that no lanes share a sector of x.
#include "../../right/fixed_panels.cuh"

WB_STEP(OwnFormat{[](Csr a, int) { return in_panels(a, store_panels<>, Order::by_row); }});
