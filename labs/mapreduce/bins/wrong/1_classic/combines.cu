// Right, but it combines, and so never stores or sorts a pair.
#include "../../solution/3_gpu_combiner.cu"
