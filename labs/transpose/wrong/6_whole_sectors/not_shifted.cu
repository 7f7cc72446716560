// Right, but its stores begin wherever a row of the output happens to.
#include "../../solution/5_vectors.cu"
