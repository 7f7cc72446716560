// Right, but a sample's cost still grows with the radius.
#include "../../solution/3_separable.cu"
