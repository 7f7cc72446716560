// Right, but B is read where it lies.
#include "../../solution/05b_avx_vector_types.cpp"
