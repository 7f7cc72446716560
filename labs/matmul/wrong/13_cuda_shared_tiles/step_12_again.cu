// Right, but every term comes from global memory.
#include "../../solution/12_cuda_naive.cu"
