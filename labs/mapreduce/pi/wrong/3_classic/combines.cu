// Right, but it combines, and so never stores or sorts a pair.
#include "../../solution/4_combiner.cu"
