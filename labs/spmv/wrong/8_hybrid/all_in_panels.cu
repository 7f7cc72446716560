// Takes every row to be scattered.
#include "../../right/split_by_span.cuh"

WB_STEP(OwnFormat{split_by_span<0>});
