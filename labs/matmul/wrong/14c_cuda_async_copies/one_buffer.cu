// Right, but nothing is copied while the block multiplies.
#include "../../solution/14_cuda_register_tiles.cu"
