// Goes further than it must, and packs A as well.
#include "06_avx_packed.cpp"
