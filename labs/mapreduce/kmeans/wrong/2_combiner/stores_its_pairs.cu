// Right, but it has no combiner.
#include "../../solution/1_classic.cu"
