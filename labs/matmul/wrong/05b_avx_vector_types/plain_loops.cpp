// Right, but it has no vectors.
#include "../../solution/04_cache_blocks.cpp"
