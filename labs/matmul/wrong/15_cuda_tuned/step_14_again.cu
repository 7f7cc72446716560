// Right, but it has no pipeline.
#include "../../solution/14_cuda_register_tiles.cu"
