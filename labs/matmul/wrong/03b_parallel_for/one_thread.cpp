// Right, but it has no pragma, so one thread does it all.
#include "../../solution/03_loop_order.cpp"
