// Right, but with one buffer, and so two barriers for each slice.
#include "../../solution/14_cuda_register_tiles.cu"
